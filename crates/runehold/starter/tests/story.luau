local function at_the_crossing(t: Tester): (Entity, Entity)
    local ana, abbot = t:player { name = "Ana", room = 418, level = 9 }, world.instances("mob", 409)[1]
    ana.max_hp, abbot.max_hp = 1000, 1000
    ana.hp, abbot.hp = 1000, 500
    t:send(ana, "kill abbot")
    for _ = 1, 20 do
        t:advance(1)
        if t:heard(ana):find("draws back") then
            return ana, abbot
        end
    end
    error("no flood was called")
end

test("the flood hurts whoever ignores it, and mends the abbot", function(t: Tester)
    local ana, abbot = at_the_crossing(t)
    t:advance(8)
    assert(t:heard(ana):find("flood.*wounds close") and #abbot:effects("stance.spent") == 0)
end)

test("clinging lets the flood pass, and leaves the abbot open", function(t: Tester)
    local ana, abbot = at_the_crossing(t)
    t:send(ana, "cling")
    t:advance(8)
    assert(t:heard(ana):find("hold on.*wrung out") and act("damage", ana, abbot, { amount = 5 }).damage == 10)
end)

test("the treasury is shut while the abbot lives", function(t: Tester)
    local ana = t:player { name = "Ana", room = 418 }
    assert(t:send(ana, "east"):find("bars the treasury"))
    ana:find("abbot"):kill(ana)
    assert(t:send(ana, "east"):find("The Treasury"))
end)

test("the miller pays each player once, with a weapon for their class", function(t: Tester)
    for class, weapon in { mage = "quern", cleric = "maul", thief = "needle", warrior = "bill" } do
        local who = t:player { name = `A{class}`, room = 201, class = class }
        world.spawn("item", 200, who)
        t:send(who, "give cog miller")
        assert(who:find(weapon) and not who:find("cog"), class)
        world.spawn("item", 200, who)
        assert(t:send(who, "give cog miller"):find("paid you once"))
    end
end)

test("the bell needs its clapper, and rewards the whole group", function(t: Tester)
    local ana, bo = t:player { name = "Ana", room = 112 }, t:player { name = "Bo", room = 112 }
    bo:follow(ana, true)
    assert(t:send(ana, "ring bell"):find("without a sound"))
    world.spawn("item", 401, ana)
    t:send(ana, "ring bell")
    assert(bo.room.vnum == 100 and bo.title:find("Bellringer") and ana.state.quests.bell)
end)

test("all that the story needs comes back, though a player keeps the last one", function(t: Tester)
    local ana = t:player { name = "Ana" }
    local needed = { 103, 119, 200, 300, 400, 401 }
    for _, vnum in needed do
        for _, item in world.instances("item", vnum) do
            local holder = item.location
            item:move(ana)
            if holder.kind == "mob" then
                holder:destroy()
            end
        end
    end
    t:advance(300)
    for _, vnum in needed do
        local all = world.instances("item", vnum)
        assert(all[#all].location ~= ana, `item {vnum}`)
    end
end)

test("the abbey's gate opens from inside after it has been locked again", function(t: Tester)
    local ana = t:player { name = "Ana", room = 402 }
    t:reset()
    t:send(ana, "south")
    assert(ana.room.vnum == 401)
end)
