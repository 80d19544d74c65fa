local kit = require("kit")
local equal, says, lacks, note, noted = kit.equal, kit.says, kit.lacks, kit.note, kit.noted

local ODD = 'Mind {b} {x {{ $n 100% %s ~ "so" \\ é.'

skill { name = "luck", growth = "rolled", cap = 60, value = 9, tips = "odd" }
skill { name = "riddles", cap = 1, tips = "odd" }
tips { name = "odd", advance = `Up: {ODD}`, tips = { ODD } }
tip { set = "aim_novice", text = "Ask the hermit." }

handler {
    name = "pulse",
    run = function(who, modifier)
        note(`{who.name}:{modifier}@{world.now()}`)
    end,
}

local function use(skill, times)
    for _ = 1, times do
        skill:use()
    end
end

test("anyone has a counted skill as it is declared, and a rolled one is 0 until gained", function(t)
    for _, who in { kit.ana(t), kit.goat() } do
        local haggling = who:skill("haggling")
        assert(haggling.value == 2 and haggling.points == 0 and haggling.cap == 3 and haggling.tips == "market")
        use(who:skill("luck"), 500)
        equal(who:skill("luck").value, 0)
    end
end)

test("going from 4 to 5 takes five uses, and shows the advance message", function(t)
    local ana = kit.ana(t)
    local aim = ana:skill("aim")
    aim:set_value(4)
    t:heard(ana)
    use(aim, 4)
    assert(aim.value == 4 and aim.points == 4 and t:heard(ana) == "")
    aim:use()
    assert(aim.value == 5 and aim.points == 0 and t:heard(ana) == "Your aim steadies.\n")
end)

test("use never passes the cap, where the points give a tip and return to 0", function(t)
    local ana = kit.ana(t)
    local haggling = ana:skill("haggling")
    use(haggling, 3)
    t:heard(ana)
    use(haggling, 3)
    assert(haggling.value == 3 and haggling.points == 3 and t:heard(ana) == "")
    haggling:use()
    assert(haggling.value == 3 and haggling.points == 0 and t:heard(ana) == "Watch the jeweller.\n")
    use(haggling, 50)
    equal(haggling.value, 3)
end)

test("a rolled skill grows by practice and by chance, and shares cap, tips and modifiers", function(t)
    local ana = t:player { name = "Ana", room = 102, level = 30 }
    local luck = ana:skill("luck")
    luck:set_value(1)
    ana.practices = 1
    t:send(ana, "practice luck")
    local practised = luck.value
    assert(practised > 1 and ana.practices == 0)
    use(luck, 20)
    assert(luck.value < practised + 20)
    use(luck, 5000)
    luck:add_modifier { name = "charm", amount = 5, duration = 9 }
    assert(luck.value == 60 and luck.effective == 65)
    says(t:heard(ana), `Up: {ODD}`, `\n{ODD}`)
end)

test("a tip is picked at random, and any script can add one to a set", function(t)
    local ana = kit.ana(t)
    ana:skill("aim"):set_cap(0)
    use(ana:skill("aim"), 60)
    says(t:heard(ana), "Ask the ferryman.", "Ask the porter.", "Ask the hermit.")
end)

test("tips and advance messages may hold any characters", function(t)
    local ana = kit.ana(t)
    t:heard(ana)
    use(ana:skill("riddles"), 3)
    equal(t:heard(ana), `Up: {ODD}\n{ODD}\n`)
end)

test("a trainer sets a new cap and tip set for one character, and a mob can have any value", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    ana:skill("aim"):set_cap(ana:skill("aim").cap + 1, "market")
    use(ana:skill("aim"), 100)
    assert(ana:skill("aim").value == 11 and goat:skill("aim").cap == 10)
    says(t:heard(ana), "Watch the jeweller.")
    goat:skill("aim"):set_value(500)
    assert(goat:skill("aim").value == 500 and world.instances("mob", 111)[1]:skill("aim").value == 7)
end)

test("a timed modifier has a message or a handler for each tick and for its end, and removes itself", function(t)
    local ana = kit.ana(t)
    local aim, pulse = ana:skill("aim"), { handler = "pulse" }
    aim:add_modifier { name = "told", amount = 1, duration = 150, tick = "Tingle.", finish = "Gone." }
    aim:add_modifier { name = "run", amount = 2, duration = 150, tick = pulse, finish = pulse }
    t:advance(149)
    assert(aim.modifier == 3 and select(2, t:heard(ana):gsub("Tingle", "")) == 2)
    t:advance(100)
    equal(aim.modifier, 0)
    says(t:heard(ana), "Gone.")
    noted("Ana:run@60 Ana:run@120 Ana:run@150")
end)

test("a modifier for an item lasts while that is worn or wielded", function(t)
    local ana = kit.ana(t)
    local aim, stick = ana:skill("aim"), kit.item("stick", ana, { usage = "both" })
    ana:wear(stick)
    ana:wield(stick)
    aim:add_modifier { name = "stick", amount = 4, item = stick, finish = "Gone." }
    t:advance(500)
    ana:unwear(stick)
    equal(aim.modifier, 4)
    stick:move(kit.goat())
    equal(aim.modifier, 0)
    says(t:heard(ana), "Gone.")
end)

test("a name is unique within a skill, so nothing stacks", function(t)
    local ana = kit.ana(t)
    local aim, haggling = ana:skill("aim"), ana:skill("haggling")
    local ring = kit.hook(kit.item("ring", ana), {
        apply_wear = function(self)
            aim:add_modifier { name = "ring", amount = 10, item = self }
            haggling:add_modifier { name = "ring", amount = 1, item = self }
        end,
    })
    aim:add_modifier { name = "ring", amount = 99, duration = 10 }
    for _ = 1, 3 do
        ana:unwear(ring)
        ana:wear(ring)
    end
    t:advance(20)
    assert(aim.modifier == 10 and haggling.modifier == 1)
end)

test("an item's own modifiers come back each time it is primed, and two such items both count", function(t)
    local ana = kit.ana(t)
    local one, two = kit.item("feather", ana), kit.item("feather", ana)
    for _ = 1, 2 do
        ana:wear(one)
        ana:wear(two)
        assert(ana:skill("aim").modifier == 20 and ana:skill("haggling").modifier == 4)
        t:send(ana, "remove all")
        equal(ana:skill("aim").modifier, 0)
    end
end)

test("the effective value may pass the cap or go below zero, and growth ignores it", function(t)
    local aim = kit.ana(t):skill("aim")
    aim:set_value(4)
    aim:add_modifier { name = "up", amount = 5, duration = 60 }
    aim:add_modifier { name = "down", amount = -10, duration = 60 }
    assert(aim.value == 4 and aim.modifier == -5 and aim.effective == -1)
    aim:add_modifier { name = "up", amount = 50, duration = 60 }
    use(aim, 5)
    assert(aim.value == 5 and aim.effective == 45)
end)

test("a skill and its modifiers come back after a quit and a restart, with the same time left", function(t)
    local ana = kit.ana(t)
    local aim, ring = ana:skill("aim"), kit.item("ring", ana)
    ana:wear(ring)
    use(aim, 5)
    aim:set_cap(20, "market")
    aim:add_modifier { name = "timed", amount = 1, duration = 100, tick = { handler = "pulse" } }
    aim:add_modifier { name = "ring", amount = 10, item = ring }
    t:advance(40)
    t:quit(ana)
    t:advance(960)
    t:restart()
    t:login(ana)
    t:advance(59)
    assert(aim.value == 2 and aim.points == 2 and aim.cap == 20 and aim.tips == "market" and aim.modifier == 11)
    t:advance(1)
    ana:unwear(ring)
    equal(aim.modifier, 0)
    noted("Ana:timed@1020")
end)

test("'skills' shows value, progress, cap and each modifier with its source", function(t)
    local ana = kit.ana(t)
    use(ana:skill("aim"), 12)
    ana:wear(kit.item("feather", ana))
    ana:skill("aim"):add_modifier { name = "hangover", amount = -3, duration = 60 }
    local listed = t:send(ana, "skills")
    assert(listed:find("aim%s+4%s+2/5%s+10%s"), listed)
    says(listed, "+10 a feather", "-3 hangover")
    lacks(listed, "luck")
end)

test("each skill has a help page made from its data", function(t)
    local ana = kit.ana(t)
    says(t:send(ana, "help aim"), "Hitting what you mean to.", "10")
    says(t:send(ana, "help haggling"), "2", "3")
    says(t:send(ana, "help luck"), "60")
end)
