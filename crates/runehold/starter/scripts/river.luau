-- The river gives back the dead: a player's corpse goes to the chapel, where they wake, with all that they carried.

local CHAPEL = 105
local AREAS = { { 100, 124 }, { 200, 218 }, { 300, 319 }, { 400, 419 } }

local rooms: { number } = {}
for _, range in AREAS do
    for vnum = range[1], range[2] do
        table.insert(rooms, vnum)
    end
end

local function give_back(room: Entity, dead: Entity)
    for _, thing in room.contents do
        if thing.kind == "item" and thing.type == "pc_corpse" then
            thing:move(CHAPEL)
        end
    end
    if dead.exists then
        dead:tell("The river has washed your corpse up beside you. Type '{Wget all corpse{x', and '{Wwear all{x'.")
    end
end

behaviour {
    name = "gives back the dead",
    attach = { rooms = rooms },
    role = "room",
    apply = {
        die = function(self: Entity, action: Action)
            -- There is no corpse until every hook has run.
            if action.target.kind == "player" then
                self:after(0.1, "give_back", action.target)
            end
        end,
    },
    events = { give_back = give_back },
}
