test("the shell takes a share off damage, and warns before it fails", function(t: Tester)
    local ana = t:player { name = "Ana", room = 106, level = 20 }
    ana:cast("aegis")
    local before = ana.hp
    act("damage", nil, ana, { amount = 40 })
    assert(ana.hp == before - 30 and t:heard(ana):find("absorbs 10"))
    t:advance(105)
    assert(t:heard(ana):find("flickers") and #ana:effects("magic") == 1)
    t:advance(15)
    assert(t:heard(ana):find("bursts") and act("damage", nil, ana, { amount = 40 }).damage == 40)
end)
