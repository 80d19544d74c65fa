test("one ring adds 10 to aim, and the other takes 10 and will not come off", function(t)
    local ana = t:player { name = "Ana", room = 101, level = 20 }
    t:send(ana, "get all.ring")
    for _, step in { { "wear hawk", 10 }, { "wear mole", 0 }, { "remove all", -10 }, { "drop mole", -10 } } do
        t:send(ana, step[1])
        assert(ana:skill("aim").effective == step[2], step[1])
    end
    ana:find("mole"):destroy()
    assert(ana:skill("aim").effective == 0 and t:heard(ana):find("sight clears"))
end)
