local kit = require("kit")
local equal, says, note, noted = kit.equal, kit.says, kit.note, kit.noted

axis { name = "pack.heat" }
axis { name = "floor", min = 5 }
axis { name = "ceiling", max = -5 }
axis { name = "other.heat", min = 1, max = 2 }
action { name = "pack.forge", axes = { "pack.heat", "floor", "ceiling" } }
action { name = "other.forge", axes = { "other.heat" } }

local forged = 0
behaviour {
    name = "anvil",
    poll = {
        ["pack.forge"] = function(_, _, result)
            result["pack.heat"], result.floor, result.ceiling = forged, forged, forged
        end,
    },
}

behaviour {
    name = "second",
    poll = {
        pry = function()
            note("second")
        end,
    },
    apply = {
        pry = function()
            note("SECOND")
        end,
    },
}

local function adds(entity, amount)
    return kit.hook(entity, {
        poll_pry = function(_, _, result)
            note(result.leverage)
            result.leverage += amount
        end,
    })
end

local function watching(owner, target, priority)
    return watch { owner = owner, criteria = { { entities = { target } } }, priority = priority }
end

test("either end of an axis may be open", function()
    local anvil = kit.item("stick")
    anvil:attach("anvil")
    for _, case in { { 1e9, 1e9, -5 }, { -1e9, 5, -1e9 } } do
        forged = case[1]
        local result = act("pack.forge", nil, anvil)
        assert(result["pack.heat"] == forged and result.floor == case[2] and result.ceiling == case[3])
    end
end)

test("an axis starts at 0 or at the nearest end, and dotted names keep packs apart", function()
    local result = act("pack.forge", nil, kit.goat())
    assert(result["pack.heat"] == 0 and result.floor == 5 and result.ceiling == -5)
    equal(act("other.forge", nil, kit.goat())["other.heat"], 1)
end)

test("an action has a class, an origin, a target and details, and takes no time", function()
    local goat, stick, start, seen = kit.goat(), kit.item("stick"), world.now(), {}
    kit.hook(stick, {
        poll_pry = function(_, action)
            table.insert(seen, action)
        end,
    })
    act("pry", goat, stick, { weapon = stick, words = "Heave!" })
    act("pry", nil, stick)
    assert(seen[1].class == "pry" and seen[1].origin == goat and seen[1].target == stick)
    assert(seen[1].details.weapon == stick and seen[1].details.words == "Heave!")
    assert(seen[2].origin == nil and next(seen[2].details) == nil and world.now() == start)
end)

test("an origin that is the target, and watches itself, is asked once", function()
    local goat = kit.witness(kit.goat(), "goat")
    watching(goat, goat)
    act("pry", goat, goat)
    noted("goat GOAT")
end)

test("the poll goes origin, watches, target, each seeing what the last left", function()
    local origin, watcher, target = adds(kit.goat(), 40), adds(kit.goat(101), 5), adds(kit.item("stick"), -30)
    watching(kit.goat(), target)
    watching(watcher, target)
    equal(act("pry", origin, target).leverage, 15)
    noted("0 40 45")
end)

test("the built-in rule goes before an entity's behaviours", function()
    local origin, target = kit.goat(), kit.goat()
    kit.hook(origin, {
        poll_damage = function(_, _, result)
            note(result.damage)
            result.damage += 2
        end,
    })
    equal(act("damage", origin, target, { amount = 40 }).damage, 42)
    equal(target.hp, 458)
    noted("40")
end)

test("an axis is clamped after every hook", function()
    local origin, watcher, target = adds(kit.goat(), 500), adds(kit.goat(), -900), adds(kit.goat(), 7)
    watching(watcher, target)
    equal(act("pry", origin, target).leverage, 7)
    noted("0 100 0")
end)

test("reading or setting an axis that the class lacks is an error", function(t)
    local reader = kit.hook(kit.goat(), {
        poll_knock = function(_, _, result)
            note(result.leverage)
        end,
    })
    local writer = kit.hook(kit.goat(), {
        poll_knock = function(_, _, result)
            result.nothing = 1
        end,
    })
    act("knock", reader, writer)
    says(table.concat(t:faults(), "\n"), "no axis 'leverage'", "'nothing'")
    noted("")
end)

test("after a refusal nobody is polled, nothing is applied, and the refuser may act", function(t)
    local ana = kit.ana(t)
    local origin, target = kit.witness(kit.goat(), "origin", "damage"), kit.witness(kit.goat(), "target", "damage")
    kit.hooks[origin].refused_damage = function()
        note("not mine")
    end
    local guard = kit.hook(kit.goat(), {
        poll_damage = function(_, _, result)
            result:refuse("Not here.")
        end,
        refused_damage = function(self)
            self:command("say Help!")
        end,
    })
    watching(guard, target)
    equal(act("damage", origin, target, { amount = 9 }).refused, "Not here.")
    equal(target.hp, 500)
    noted("origin")
    says(t:heard(ana), "Help!")
    equal(act("pry", origin, target).refused, nil)
end)

test("a player reads the message of a refusal", function(t)
    local ana = kit.ana(t)
    kit.hook(world.room(101), {
        poll_move = function(_, _, result)
            result:refuse("The lane is flooded.")
        end,
    })
    says(t:send(ana, "north"), "The lane is flooded.")
    equal(ana.location.vnum, 100)
end)

for what, change in
    {
        ["a message"] = "tell",
        ["a write to state"] = "state",
        ["a new action"] = "act",
        ["a new effect"] = "effect",
    }
do
    test(`{what} in a poll is an error, and changes nothing`, function(t)
        local ana = kit.ana(t)
        local stick = kit.hook(kit.item("stick"), {
            poll_pry = function(self, _, result)
                result.leverage = math.random(1, 6) + roll(1, 6)
                if change == "tell" then
                    ana:tell("Psst.")
                elseif change == "state" then
                    self.state.touched = true
                elseif change == "act" then
                    act("damage", nil, ana, { amount = 5 })
                else
                    ana:add_effect("shadow")
                end
            end,
        })
        t:heard(ana)
        equal(act("pry", ana, stick).leverage, 0)
        assert(t:heard(ana) == "" and stick.state.touched == nil and ana.hp == ana.max_hp and #ana:effects() == 0)
        says(t:faults()[1], "tests/actions.luau:", "cannot change")
    end)
end

test("apply runs in exactly the reverse order of the poll", function()
    local origin, target = kit.witness(kit.goat(), "origin"), kit.witness(kit.goat(), "target")
    target:attach("second")
    watching(kit.witness(kit.goat(), "one"), target)
    watching(kit.witness(kit.goat(), "two"), target)
    act("pry", origin, target)
    noted("origin one two target second SECOND TARGET TWO ONE ORIGIN")
end)

test("all are told the final result, and each what its own poll changed", function()
    local origin, target = adds(kit.goat(), 150), adds(kit.goat(), -30)
    for _, each in { origin, target } do
        kit.hooks[each].apply_pry = function(_, _, result)
            note(`{result.leverage}/{result:changed("leverage")}`)
        end
    end
    act("pry", origin, target)
    noted("0 100 70/-30 70/100")
end)

test("watches go by priority and then by age, and an owner takes part once", function()
    local target = kit.goat()
    local young, old = kit.witness(kit.goat(), "young"), kit.witness(kit.goat(), "old")
    watching(kit.witness(kit.goat(), "late"), target, 5)
    watching(old, target)
    watching(young, target, 0)
    watching(kit.witness(kit.goat(), "early"), target, -1)
    watch { owner = old, criteria = { { actions = { "pry" } } }, priority = 9 }
    act("pry", nil, target)
    noted("early old young late LATE YOUNG OLD EARLY")
end)

test("an effect instance can own watches, and takes part once", function()
    local host, other = kit.goat(), kit.goat()
    local fx = kit.witness(host:add_effect("shadow"), "fx")
    watching(fx, other)
    watching(fx, host)
    act("pry", other, host)
    act("pry", nil, other)
    noted("fx FX fx FX")
    fx:remove()
    act("pry", nil, other)
    noted("")
end)

test("a watch is relevant when all its necessary criteria match, and one sufficient one if it has any", function()
    local a, b, c, owner = kit.goat(), kit.goat(), kit.goat(), kit.witness(kit.goat(101), "owner")
    local function is(entity, role, mark)
        return { entities = { entity }, role = role, [mark or "necessary"] = mark and true }
    end
    for index, case in
        {
            { true, { is(a, "origin") } },
            { false, { is(a, "target") } },
            { true, { is(b, "target") } },
            { true, { is(a, "either"), is(b) } },
            { false, { is(c) } },
            { true, { { entities = { c, b } }, { actions = { "knock", "pry" } } } },
            { false, { is(a), is(c) } },
            { false, { is(a), { actions = { "knock" }, necessary = true } } },
            { true, { is(c, nil, "sufficient"), is(b, nil, "sufficient") } },
            { false, { is(c, nil, "sufficient"), is(a, nil, "necessary") } },
            { false, { is(a, nil, "sufficient"), is(c, nil, "necessary") } },
            { true, { is(c, nil, "sufficient"), { actions = { "pry" }, sufficient = true } } },
            { true, { is(a, nil, "sufficient"), { actions = { "pry" } } } },
        }
    do
        local made = watch { owner = owner, criteria = case[2] }
        assert(made:relevant { class = "pry", origin = a, target = b } == case[1], `case {index}`)
        act("pry", a, b)
        noted(if case[1] then "owner OWNER" else "")
        made:remove()
    end
end)

test("a watch can be removed and added again, is saved, and ends with its owner", function(t)
    local target, owner = kit.goat(), kit.witness(kit.goat(101), "owner")
    local made = watching(owner, target)
    made:remove()
    made:remove()
    t:restart()
    act("pry", nil, target)
    noted("")
    made:add()
    made:add()
    t:restart()
    act("pry", nil, target)
    noted("owner OWNER")
    equal(made.owner, owner)
    owner:destroy()
    act("pry", nil, target)
    noted("")
    assert(not made.active)
end)

test("a player's watches and attached behaviours leave and come back with them", function(t)
    local target, ana = kit.goat(), kit.witness(kit.ana(t), "ana")
    watching(ana, target)
    t:quit(ana)
    act("pry", nil, target)
    noted("")
    t:restart()
    t:login(ana)
    act("pry", nil, target)
    noted("ana ANA")
end)

test("effects and equipment watch their host as the target, unless they declare another role", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    kit.witness(ana:add_effect("shadow"), "ward")
    kit.witness(ana:add_effect("outward"), "rage")
    ana:wear(kit.witness(kit.item("ring", ana), "ring"))
    ana:wield(kit.witness(kit.item("sword", ana), "sword", "pry", "probe.origin"))
    kit.witness(kit.item("helm", ana), "carried")
    act("pry", goat, ana)
    noted("ward ring RING WARD")
    act("pry", ana, goat)
    noted("rage sword SWORD")
end)

for _, fate in { "removed", "dropped", "stolen", "destroyed", "left on a corpse" } do
    test(`a shield that halves damage stops when it is {fate}`, function(t)
        local ana = kit.ana(t)
        local shield = kit.hook(kit.item("shield", ana), {
            poll_damage = function(_, _, result)
                result.damage /= 2
            end,
        })
        ana:wear(shield)
        equal(act("damage", nil, ana, { amount = 8 }).damage, 4)
        if fate == "removed" or fate == "dropped" then
            t:send(ana, if fate == "removed" then "remove shield" else "drop shield")
        elseif fate == "stolen" then
            shield:move(kit.goat())
        elseif fate == "destroyed" then
            shield:destroy()
        else
            ana:kill()
        end
        equal(act("damage", nil, ana, { amount = 8 }).damage, 8)
    end)
end

test("a weapon that watches for its bearer stops when it is disarmed", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    local sword = kit.witness(kit.item("sword", goat), "sword")
    goat:wield(sword)
    ana:wield(kit.item("sword", ana))
    ana:skill("disarm"):set_value(100)
    kit.hook(ana, {
        poll_manoeuvre = function(_, _, result)
            result.chance = 100
        end,
    })
    act("pry", nil, goat)
    noted("sword SWORD")
    ana:attack(goat)
    t:send(ana, "disarm")
    act("pry", nil, goat)
    noted("")
end)

test("rooms and bystanders can watch a room", function()
    local near, far = kit.goat(), kit.goat(101)
    kit.witness(world.room(100), "room", "pry", "probe.room")
    local bystander = kit.witness(kit.goat(), "bystander", "pry", "probe.room")
    watching(kit.witness(kit.goat(102), "spy"), world.room(100), 1)
    act("pry", near, near)
    noted("room bystander spy SPY BYSTANDER ROOM")
    bystander:move(world.room(101))
    act("pry", far, far)
    noted("bystander BYSTANDER")
end)

test("seeing a message is an action, for those who watch for it", function(t)
    local ana = kit.ana(t)
    kit.hook(kit.goat(), {
        apply_see = function(_, action)
            note(action.details.text)
        end,
    })
    kit.item("stick", ana)
    t:send(ana, "drop stick")
    noted("Ana drops a stick.")
end)

test("a participant that is destroyed in mid-action is skipped from then on", function(t)
    local origin, watcher, target = kit.witness(kit.goat(), "origin"), kit.witness(kit.goat(), "watcher"), kit.goat()
    kit.hook(target, {
        apply_pry = function(self)
            watcher:destroy()
            self:destroy()
        end,
    })
    target:attach("second")
    watching(watcher, target)
    act("pry", origin, target)
    noted("origin watcher second SECOND ORIGIN")
    equal(#t:faults(), 0)
end)

test("actions nest 16 deep, and the error names the chain", function(t)
    local depth = 0
    local function again(class)
        return function(self)
            depth += 1
            act(class, nil, self)
        end
    end
    act("pry", nil, kit.hook(kit.goat(), { apply_pry = again("knock"), apply_knock = again("pry") }))
    equal(depth, 16)
    says(t:faults()[1], "pry > knock > pry > knock")
end)

for _, line in { "drop stick", "drop all" } do
    test(`'{line}' ends cleanly when a hook destroys the item, and the dead handle is a script error`, function(t)
        local ana = kit.ana(t)
        local stick, ring = kit.item("stick", ana), kit.item("ring", ana)
        kit.hook(stick, {
            apply_drop = function(self)
                self:destroy()
                ring:destroy()
                note(self.name)
            end,
        })
        t:send(ana, line)
        assert(not stick.exists and #ana.contents == 0)
        says(t:faults()[1], "tests/actions.luau:", "no longer exists")
    end)
end
