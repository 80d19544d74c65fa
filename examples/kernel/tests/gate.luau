test("the key unlocks the gate and breaks", function(t)
    local ana = t:player { name = "Ana", room = 100 }
    assert(t:send(ana, "unlock gate"):find("key") and ana.location:door("north") == "locked")
    t:send(ana, "get key")
    assert(t:send(ana, "unlock gate"):find("snaps off") and #ana.contents == 0)
    t:send(ana, "open gate")
    t:send(ana, "north")
    assert(ana.location.vnum == 101)
end)
