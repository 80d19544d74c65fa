test("every room can be reached from the landing, and has a way back", function(t: Tester)
    local start = t:player({ name = "Ana" }).room
    local queue, seen = { start }, { [start.vnum] = true }
    for _, room in queue do
        for _, direction in room:exits() do
            local beyond, leads_back = room:exit(direction), false
            for _, other in beyond:exits() do
                leads_back = leads_back or beyond:exit(other) == room
            end
            assert(leads_back, `{room.vnum} {direction}`)
            if not seen[beyond.vnum] then
                seen[beyond.vnum] = true
                table.insert(queue, beyond)
            end
        end
    end
    assert(#queue >= 84)
end)

test("the dead wake beside what they carried", function(t: Tester)
    local ana = t:player { name = "Ana", room = 417, level = 5 }
    local coracle = world.spawn("item", 119, ana)
    ana:kill()
    t:advance(1)
    t:send(ana, "get all corpse")
    assert(ana.room.vnum == 105 and coracle.location == ana)
end)

test("half a minute's rest makes anyone whole, and standing ends it", function(t: Tester)
    local ana = t:player { name = "Ana", level = 10 }
    ana.hp = 1
    t:send(ana, "rest")
    t:advance(30)
    assert(ana.hp == ana.max_hp)
    ana.hp = 1
    t:send(ana, "sleep")
    t:send(ana, "stand")
    t:advance(9)
    assert(ana.hp < ana.max_hp / 5)
end)

test("the lessons follow what a newcomer does, and can be turned off", function(t: Tester)
    local ana = t:player { name = "Ana" }
    assert(t:send(ana, "hint"):find("look notice"))
    t:send(ana, "west")
    t:send(ana, "north")
    t:restart()
    t:advance(1)
    assert(t:heard(ana):find("Lesson 3 of 8"))
    assert(t:send(ana, "hint off"):find("Hobb's Mill") and t:send(ana, "hint"):find("Hobb's Mill"))
end)

test("a wish costs a coin, and steadies the hand for ten minutes", function(t: Tester)
    local ana = t:player { name = "Ana", room = 101 }
    ana.silver = 1
    t:send(ana, "wish")
    t:send(ana, "1")
    assert(ana:skill("aim").effective == 3 and t:send(ana, "wish"):find("You need a silver coin"))
    t:advance(600)
    assert(ana:skill("aim").effective == 0)
end)

test("an arrow in a fight needs a bow", function(t: Tester)
    local ana = t:player { name = "Ana", room = 207, level = 10 }
    ana:find("scarecrow").max_hp = 500
    ana:find("scarecrow").hp = 500
    ana:skill("aim"):set_value(14)
    t:send(ana, "kill scarecrow")
    assert(t:send(ana, "loose"):find("no bow"))
    world.spawn("item", 135, ana)
    assert(t:send(ana, "loose"):find("Your arrow .* scarecrow"))
end)
