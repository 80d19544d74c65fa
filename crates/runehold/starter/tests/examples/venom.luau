test("a weak cure lessens the venom, it survives quitting, and a strong cure ends it", function(t: Tester)
    local ana = t:player { name = "Ana", room = 106, level = 20 }
    local venom, before = ana:add_effect("adder venom", 40), ana.hp
    t:advance(10)
    ana:cure("poison", 25)
    t:quit(ana)
    t:advance(1000)
    t:login(ana)
    assert(venom.arg == 15 and venom:time_left() == 50 and t:heard(ana):find("still in you"))
    t:advance(10)
    assert(ana.hp == before - 2 - 1)
    ana:cure("poison", 25)
    assert(not venom.exists)
end)
