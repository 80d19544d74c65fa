test("the cloak is donned and doffed, and hides its wearer's name meanwhile", function(t: Tester)
    local ana = t:player { name = "Ana", room = 316, level = 20 }
    ana:wear(world.spawn("item", 103, ana))
    t:send(ana, "get cloak")
    assert(t:send(ana, "don cloak"):find("You don a grey cloak") and ana.name == "a hooded figure")
    assert(t:send(ana, "equipment"):find("(donned)", 1, true))
    assert(t:send(ana, "doff donned cloak"):find("You doff") and ana.name == "Ana")
end)
