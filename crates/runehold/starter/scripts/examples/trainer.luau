-- A trainer who raises a cap after a quest. Those who reach the old cap are given a tip about her.

local quests = require("../lib/quests")

local FEATHER, NEW_CAP = 300, 8

tip { set = "aim_novice", text = "They say that the bowyer teaches anyone who brings her a heron's feather." }
tips { name = "aim_adept", advance = "The bowyer's lessons sink in.", tips = { "The bowyer has no more to teach." } }

behaviour {
    name = "aim trainer",
    attach = { mobs = { 110 } },
    poll = {
        give = function(self: Entity, action: Action, result: Result)
            local pupil = action.origin
            if action.target ~= self or not pupil then
                return
            elseif action.details.item.vnum ~= FEATHER then
                result:refuse("The bowyer wants only a heron's feather.")
            elseif pupil:skill("aim").cap >= NEW_CAP then
                result:refuse("The bowyer has taught you all that she knows.")
            end
        end,
    },
    apply = {
        give = function(self: Entity, action: Action)
            local pupil = action.origin
            if action.target == self and pupil then
                action.details.item:destroy()
                self:command("say Just the thing. Now, watch my elbow.")
                pupil:skill("aim"):set_cap(NEW_CAP, "aim_adept")
                pupil:tell("Your aim can now grow further.")
                quests.complete(pupil, "feather")
            end
        end,
    },
}
