local kit = require("kit")
local equal, says = kit.equal, kit.says

test("a script starts and stops a fight", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    assert(ana:may_attack(goat) and ana:attack(goat))
    assert(ana.opponent == goat and goat.opponent == ana)
    goat:stop_fighting()
    assert(ana.opponent == nil and goat.opponent == nil)
    local went, why = ana:attack(world.instances("mob", 112)[1])
    assert(not went and why and not pcall(ana.attack, ana, kit.item("stick")))
end)

test("a wait state holds back the next command, and a daze passes", function(t)
    local ana = kit.ana(t)
    ana:skill("dodge"):set_value(90)
    ana:delay(5)
    ana:daze(5)
    assert(ana.is_delayed and ana.is_dazed and ana:proficiency("dodge") < 90)
    t:send(ana, "look")
    assert(world.now() == 5 and not ana.is_delayed and not ana.is_dazed and ana:proficiency("dodge") == 90)
end)

test("experience raises levels, and hit points raise the fallen", function(t)
    local ana = t:player { name = "Ana" }
    ana:gain_experience(10000)
    assert(ana.level > 1)
    act("damage", nil, ana, { amount = ana.hp + 1 })
    equal(ana.position, "stunned")
    ana.hp = 10
    equal(ana.position, "standing")
end)

test("a script lets spells loose, and asks for saving throws", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    local mana = ana.mana
    ana:cast("fly", goat, 12)
    ana:cast("invisibility", ana)
    assert(goat:has("flying") and goat:effects()[1].level == 12 and ana.mana == mana and ana:mana_cost("fly") > 0)
    assert(ana:has("invisible") and not pcall(ana.cast, ana, "dodge"))
    ana:reveal()
    assert(not ana:has("invisible"))
    local saved = { [1] = 0, [100] = 0 }
    for level in saved do
        for _ = 1, 100 do
            saved[level] += if ana:saves(level, "fire") then 1 else 0
        end
    end
    assert(saved[1] > 80 and saved[100] < 20)
    local bag = kit.item("bag")
    for _ = 1, 50 do
        world.room(100):expose("fire", 100, 500)
    end
    assert(not bag.exists)
end)

test("followers, groups and pets", function(t)
    local ana, goat, pet = kit.ana(t), kit.goat(), kit.goat()
    goat:follow(ana, true)
    ana:adopt(pet)
    t:send(ana, "north")
    assert(goat.master == ana and goat.room.vnum == 101 and ana.pet == pet and #ana.group == 3)
    goat:follow(nil)
    assert(goat.master == nil and #ana.group == 2)
end)

test("travel is an action, which hooks can refuse", function(t)
    local ana, bo = kit.ana(t), t:player { name = "Bo", room = 102 }
    assert(ana:travel(102, "$n fades.", "$n appears."))
    says(t:heard(bo), "Ana appears.")
    says(t:heard(ana), "The Lodge")
    kit.hook(world.room(100), {
        poll_move = function(_, _, result)
            result:refuse("Barred.")
        end,
    })
    equal(select(2, ana:travel(100)), "Barred.")
end)

test("words on a channel stay text", function(t)
    local ana, bo = kit.ana(t), t:player { name = "Bo", room = 102 }
    assert(kit.goat():broadcast("gossip", "Baa."))
    says(t:heard(bo), "Baa.")
    kit.hook(ana, {
        apply_broadcast = function(_, action)
            bo:tell(`Overheard: {action.details.words}`)
        end,
    })
    t:send(ana, "gossip a{/b")
    says(t:heard(bo), "Overheard: a{/b")
end)

test("needs, weather and resets", function(t)
    local ana = kit.ana(t)
    ana:adjust_need("hunger", -1000)
    assert(ana:need("hunger") == 0 and kit.goat():need("hunger") == nil)
    for _, case in { { 1000, "clear" }, { -1000, "raining" } } do
        local seen = {}
        for _ = 1, 30 do
            world.nudge_weather(case[1])
            t:advance(60)
            seen[world.sky()] = true
        end
        assert(seen[case[2]], case[2])
    end
    world.instances("mob", 111)[1]:destroy()
    world.reset(102)
    equal(#world.instances("mob", 111), 1)
end)
