-- A use for the counted skill `aim`: at the butts, or in a fight for whoever carries a bow.

local quests = require("./lib/quests")

local BUTTS, BOW = 121, 135

command {
    name = "loose",
    help = "Shoots an arrow at the butts or, if you carry a bow, at whatever you are fighting. It trains your aim.",
    position = "fighting",
    run = function(who: Entity)
        local room, foe, aim = who.room, who.opponent, who:skill("aim")
        if foe and not quests.carried(who, BOW) then
            who:tell("You have no bow. The smith sells them, off the High Street.")
            return
        elseif not foe and not (room and room.vnum == BUTTS) then
            who:tell("There is nothing here to shoot at. Try the butts, or a fight.")
            return
        end
        local hits = roll(1, 20) <= 6 + aim.effective
        aim:use()
        who:delay(if foe then 4 else 1)
        if not hits then
            narrate { actor = who, to_actor = "Your arrow goes wide.", to_others = "$n's arrow goes wide." }
        elseif foe then
            act("damage", who, foe, { amount = roll(2, 4, who.level // 2), harm = "pierce", noun = "arrow" })
        else
            narrate { actor = who, to_actor = "You hit the gold.", to_others = "$n hits the gold." }
        end
    end,
}
