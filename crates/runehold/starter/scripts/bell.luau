-- The end of the story: ringing the bell brings the ferry, for the ringer and all of their group who are there.

local quests = require("./lib/quests")

local LANDING, TOWER, CLAPPER = 100, 112, 401

command {
    name = "ring",
    help = "Rings the bell in the tower on the eyot, if you have its clapper.",
    position = "standing",
    run = function(who: Entity)
        local room, clapper = who.room, quests.carried(who, CLAPPER)
        if not room or room.vnum ~= TOWER then
            who:tell("The only bell worth ringing is in the tower on the eyot.")
            return
        elseif not clapper then
            who:tell("The bell swings without a sound. Its clapper is somewhere below.")
            return
        end
        clapper:destroy()
        world.tell("{YThe ferry bell rings out over the Sallow, for " .. who.name .. ".{x")
        room:tell("Far below, someone turns over and groans. He will be up for it again, but not before the ferry")
        room:tell("has slipped its mooring, and carried you home by itself.")
        for _, hero in who.group do
            if hero.room == room then
                hero:travel(LANDING, "$n goes down to the ferry.", "$n steps off the ferry.")
                if hero.kind == "player" and not quests.is_done(hero, "bell") then
                    hero:tell("The ferryman takes off his hat to you. The whole village knows your name.")
                    hero.title = " the Bellringer"
                    quests.complete(hero, "bell")
                end
            end
        end
    end,
}
