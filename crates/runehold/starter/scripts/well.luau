-- A question, and a skill modifier that runs out: the well on the green grants small wishes.

local GREEN = 101

local function is_at_well(who: Entity): boolean
    local room = who.room
    return room ~= nil and room.vnum == GREEN and who.silver > 0
end

command {
    name = "wish",
    help = "Drops a silver coin in the well on the green, for a small favour.",
    position = "standing",
    run = function(who: Entity)
        if not is_at_well(who) then
            who:tell("You need a silver coin, and the well on the green.")
            return
        end
        who:menu("What do you wish for?", { "a steady hand", "a thick skin", "a ferry" }, function(choice: string?)
            -- Time has passed since the question was put.
            if not choice or not is_at_well(who) then
                return
            end
            who.silver -= 1
            who:tell("Plop.")
            if choice == "a steady hand" then
                who:skill("aim")
                    :add_modifier { name = "a wish", amount = 3, duration = 600, finish = "Your wish wears off." }
                who:tell("Your hand is as still as the water.")
            elseif choice == "a thick skin" then
                who:cast("armor", who, 5)
            else
                who:tell('A voice far down says, "Don\'t we all."')
            end
        end)
    end,
}
