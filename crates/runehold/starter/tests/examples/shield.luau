test("the shield halves damage only while it is worn", function(t: Tester)
    local ana = t:player { name = "Ana", room = 419, level = 20 }
    for _, step in { { "get shield", 20 }, { "wear shield", 10 }, { "drop shield", 20 } } do
        t:send(ana, step[1])
        assert(act("damage", nil, ana, { amount = 20 }).damage == step[2], step[1])
    end
end)
