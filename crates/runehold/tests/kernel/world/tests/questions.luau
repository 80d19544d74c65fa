local kit = require("kit")
local equal, says, note, noted = kit.equal, kit.says, kit.note, kit.noted

login_step { name = "home", question = "Where are you from?", choices = { "hills", "coast" } }
login_step {
    name = "motto",
    question = "What is your motto?",
    check = function(answer)
        return if #answer < 3 then "Too short." else nil
    end,
}

command {
    name = "spell",
    run = function(who)
        who:tell("S, P, E, L, L.")
    end,
}

test("a script's login steps are asked again until answered, and can be gone back to", function(t)
    local line = t:connect()
    for _, answer in { "Cora", "yes", "a long secret", "a long secret" } do
        t:send(line, answer)
    end
    local reply = ""
    for _ = 1, 10 do
        reply = t:send(line, "1")
        if reply:find("Where are you from") then
            break
        end
    end
    says(t:send(line, "moon"), "hills")
    says(t:send(line, "hills"), "motto")
    says(t:send(line, "back"), "Where are you from")
    t:send(line, "coast")
    says(t:send(line, "no"), "Too short.", "motto")
    t:send(line, "Onward")
    local state = world.player("Cora").state
    assert(state.home == "coast" and state.motto == "Onward")
end)

test("confirmations, menus and the text editor take a player's lines, and ask again", function(t)
    local ana = kit.ana(t)
    ana:confirm("Sure?", note)
    ana:menu("Which?", { "red", "blue" }, note)
    ana:menu("Again?", { "red" }, note)
    ana:edit("Write.", nil, note)
    for _, line in { "north", "no", "7", "2", "back", "north", "@" } do
        t:send(ana, line)
    end
    noted("false blue nil north")
    equal(ana.location.vnum, 100)
    t:send(ana, "north")
    equal(ana.location.vnum, 101)
end)

test("a command's whole name runs it, though an earlier command begins with that name", function(t)
    says(t:send(kit.ana(t), "spell"), "S, P, E, L, L.")
end)
