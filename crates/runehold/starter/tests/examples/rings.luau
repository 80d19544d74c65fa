test("one ring adds 10 to aim, and the other takes 10 and comes off only in the chapel", function(t: Tester)
    local ana = t:player { name = "Ana", room = 106, level = 20 }
    world.spawn("item", 301, ana)
    world.spawn("item", 302, ana)
    for _, step in { { "wear hawk", 10 }, { "wear mole", 0 }, { "remove all", -10 }, { "drop mole", -10 } } do
        t:send(ana, step[1])
        assert(ana:skill("aim").effective == step[2], step[1])
    end
    ana:move(105)
    t:send(ana, "remove mole")
    assert(ana:skill("aim").effective == 0 and t:heard(ana):find("sight clears"))
end)
