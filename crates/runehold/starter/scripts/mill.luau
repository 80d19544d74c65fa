-- The first quest: the miller trades his cog for a weapon that suits the bringer's class.

local quests = require("./lib/quests")

local COG = 200
local WEAPONS: { [string]: number } = { warrior = 201, thief = 202, cleric = 203, mage = 204 }

behaviour {
    name = "miller",
    attach = { mobs = { 200 } },
    role = "room",
    poll = {
        give = function(self: Entity, action: Action, result: Result)
            local giver = action.origin
            if action.target ~= self or not giver then
                return
            elseif action.details.item.vnum ~= COG then
                result:refuse("Hobb has enough belongings in the yard. He wants only his cog.")
            elseif quests.is_done(giver, "cog") then
                result:refuse("Hobb has paid you once. Let someone else be the hero.")
            end
        end,
    },
    apply = {
        arrive = function(self: Entity, action: Action)
            local who = action.origin
            if not who or who.kind ~= "player" or quests.is_done(who, "cog") then
                return
            elseif quests.carried(who, COG) then
                self:command("say That's it! That's my cog! Give it here!")
            elseif action.details.direction == "west" then
                self:command("say Their king's under my mill, with my cog on his head. Fetch it, and I'll arm you.")
            end
        end,
        give = function(self: Entity, action: Action)
            local giver = action.origin
            if action.target ~= self or not giver then
                return
            end
            action.details.item:destroy()
            self:command("say Flour by morning! Until they crown another, anyhow. Here, you've earned this.")
            local weapon = world.spawn("item", WEAPONS[giver.class or ""] or WEAPONS.warrior, giver)
            giver:tell(`Hobb gives you {weapon.name}. Remember to wield it.`)
            quests.complete(giver, "cog")
        end,
    },
}
