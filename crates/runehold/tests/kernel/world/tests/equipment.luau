local kit = require("kit")
local equal, says, note, noted = kit.equal, kit.says, kit.note, kit.noted

local item = kit.item

local function refusing(entity, class, message)
    return kit.hook(entity, {
        [`poll_{class}`] = function(_, _, result)
            result:refuse(message)
        end,
    })
end

-- Each kind of plain item behaves alike, whichever format it came from and whether or not it has a slot.
for _, name in { "stick", "pebble", "dirk", "vest" } do
    test(`usage decides how a {name} can be primed`, function(t)
        local ana = kit.ana(t)
        for usage, expected in
            {
                wear = "ok forbidden ok already forbidden",
                wield = "forbidden ok already ok ok",
                both = "ok ok ok ok ok",
                either = "ok conflict ok already ok",
            }
        do
            local it = item(name, ana, { usage = usage })
            for _, operation in { "wear", "wield", "unwear", "unwield", "wield" } do
                note((ana[operation](ana, it)))
            end
            noted(expected)
            equal(ana:wear(it), ({ wear = "ok", wield = "forbidden", both = "ok", either = "conflict" })[usage])
            it:destroy()
        end
    end)

    test(`commands wear, wield and remove a {name} that is made for both`, function(t)
        local ana = kit.ana(t)
        local it = item(name, ana, { usage = "both", hands = 2 })
        t:send(ana, `wear {name}`)
        t:send(ana, `wield {name}`)
        assert(it.worn_by == ana and it.wielded_by == ana)
        says(t:send(ana, `wear {name}`), "already")
        local listed = t:send(ana, "equipment")
        assert(listed:find(`a {name}`) and (it.slot or listed:find("(worn, wielded)", 1, true)), listed)
        t:send(ana, `unwield {name}`)
        assert(it.worn_by == ana and it.wielded_by == nil)
        t:send(ana, `remove {name}`)
        equal(it.worn_by, nil)
    end)
end

test("an item is worn unless it says otherwise, and a weapon is wielded", function(t)
    local ana = kit.ana(t)
    assert(item("pebble").usage == "wear" and item("dirk").usage == "wield")
    equal(ana:wear(item("pebble", ana)), "ok")
    local stick = item("stick", ana)
    says(t:send(ana, "wear stick"), "not made to be worn")
    stick.size = "medium"
    t:send(ana, "wear stick")
    equal(stick.worn_by, ana)
end)

test("each operation gives one outcome", function(t)
    local ana = kit.ana(t)
    local helm = item("helm", ana)
    equal(ana:unwear(helm), "already")
    equal(ana:wear(helm), "ok")
    equal(ana:wear(helm), "already")
    equal(ana:wear(item("helm", ana)), "no_slot")
    equal(ana:wear(item("stick", ana, { hands = 3 })), "no_hands")
    equal(ana:wear(item("stick", ana, { size = "tiny" })), "too_small")
    equal(ana:wear(item("stick", ana, { size = "huge" })), "too_large")
    local gone = item("stick", ana)
    gone:destroy()
    for _, odd in { item("stick"), item("stick", kit.goat()), kit.goat(), gone } do
        equal(ana:wear(odd), "error")
    end
end)

test("an operation can be silent, and can prime an item that does not count", function(t)
    local ana, bo = kit.ana(t), t:player { name = "Bo", room = 100 }
    local sword, shield, armour = item("sword", ana), item("shield", ana), ana:stat("ac_slash")
    t:heard(ana)
    t:heard(bo)
    ana:wield(sword, { silent = true, idle = true })
    ana:wear(shield, { silent = true, idle = true })
    equal(t:heard(ana) .. t:heard(bo), "")
    assert(sword.wielded_by == ana and ana.weapon == nil and ana:stat("ac_slash") == armour)
    ana:unwear(shield)
    ana:wear(shield)
    equal(ana:stat("ac_slash"), armour - 10)
    says(t:heard(bo), "Ana", "a shield")
end)

test("a command swaps out what fills a slot, unless that will not come off", function(t)
    local ana = kit.ana(t)
    local old = item("helm", ana)
    ana:wear(old)
    local new = item("helm", ana)
    t:send(ana, "wear helm")
    assert(new.worn_by == ana and old.worn_by == nil)
    refusing(new, "unwear", "It is stuck.")
    says(t:send(ana, "wear helm"), "It is stuck.")
    assert(new.worn_by == ana and old.worn_by == nil)
end)

test("a swap that is refused disturbs nothing", function(t)
    local ana = kit.ana(t)
    local old = item("helm", ana)
    ana:wear(old)
    ana:skill("aim"):add_modifier { name = "sight", amount = 3, item = old }
    refusing(item("helm", ana), "wear", "It bites.")
    equal(t:send(ana, "wear helm"), "It bites.\n")
    assert(old.worn_by == ana and ana:skill("aim").modifier == 3)
end)

test("an item fits within one step of size, and one with no size fits everyone", function(t)
    local ana, sizes = kit.ana(t), { "tiny", "small", "medium", "large", "huge", "giant" }
    equal(ana.size, "medium")
    for own, size in sizes do
        ana.size = size
        equal(ana:wear(item("pebble", ana)), "ok")
        for other, made_for in sizes do
            local expected = if other < own - 1 then "too_small" elseif other > own + 1 then "too_large" else "ok"
            equal(ana:wield(item("pebble", ana, { usage = "wield", size = made_for })), expected)
        end
    end
end)

test("hands come from the race, and an item that is worn and wielded takes them once", function(t)
    for race, hands in { human = 2, spider = 4 } do
        local who = t:player { name = `A{race}`, room = 100, race = race }
        local gauntlet = item("pebble", who, { usage = "both", hands = hands - 1 })
        assert(who:wear(gauntlet) == "ok" and who:wield(gauntlet) == "ok")
        equal(who:wield(item("pebble", who, { usage = "wield", hands = 1 })), "ok")
        local extra = item("pebble", who, { usage = "wield", hands = 1 })
        who:unwield(gauntlet)
        equal(who:wield(extra), "no_hands")
        who:unwear(gauntlet)
        equal(who:wield(extra), "ok")
    end
end)

test("weapons and shields take hands, and lights and held items do not", function(t)
    local ana = kit.ana(t)
    assert(ana:wield(item("sword", ana)) == "ok" and ana:wear(item("shield", ana)) == "ok")
    assert(ana:wear(item("lamp", ana)) == "ok" and ana:wear(item("wand", ana)) == "ok")
    equal(ana:wear(item("stick", ana, { hands = 1 })), "no_hands")
end)

test("an item can forbid each of the four, plainly or with a message", function(t)
    local ana = kit.ana(t)
    for on, manner in { wear = "wearing", wield = "wielding" } do
        for _, forbid in { true, "It is cursed." } do
            local it = item("stick", ana, { usage = "both" })
            for _, step in { { on, "forbid_on" }, { `un{on}`, "forbid_off" } } do
                it[manner] = { [step[2]] = forbid }
                local outcome, message = ana[step[1]](ana, it)
                assert(outcome == "forbidden" and message == (forbid ~= true and forbid or nil))
                it[manner] = {}
                equal(ana[step[1]](ana, it), "ok")
            end
        end
    end
end)

test("the character, its race and the item are asked before any watch, and all are told", function(t)
    local spider = t:player { name = "Ana", room = 100, race = "spider" }
    local it, watcher = item("stick", spider, { usage = "both" }), kit.goat()
    watch { owner = watcher, criteria = { { entities = { spider } } }, priority = -100 }
    for _, operation in { "wear", "wield", "unwear", "unwield" } do
        kit.hooks[spider] = kit.hooks[kit.witness(watcher, "race", operation)]
        kit.witness(it, "item", operation)
        kit.witness(watcher, "watch", operation)
        equal(spider[operation](spider, it), "ok")
        noted("race item watch WATCH ITEM RACE")
    end
end)

test("the character, the item and a watcher can each refuse, and then nothing changes", function(t)
    local ana, watcher = kit.ana(t), kit.goat()
    local feather = item("feather", ana)
    watch { owner = watcher, criteria = { { actions = { "wear" } } } }
    for _, refuser in { ana, feather, watcher } do
        refusing(refuser, "wear", `No, says {refuser.name}.`)
        local outcome, message = ana:wear(feather)
        assert(outcome == "forbidden" and message == `No, says {refuser.name}.`)
        assert(feather.worn_by == nil and not ana:has("flying"))
        kit.hooks[refuser] = nil
    end
end)

for _, route in { "move", "destroy", "kill", "drop ring" } do
    test(`an item that leaves by '{route}' is unprimed first, and the watchers are told`, function(t)
        local ana, watcher = kit.ana(t), kit.goat()
        local ring = item("ring", ana)
        ana:wear(ring)
        watch { owner = watcher, criteria = { { entities = { ana } } } }
        kit.hook(watcher, {
            apply_unwear = function(_, action)
                note(action.target == ring and ring.location == ana)
            end,
        })
        if route:find(" ") then
            t:send(ana, route)
        else
            refusing(ring, "unwear", "It clings.")
            local subject = if route == "kill" then ana else ring
            subject[route](subject, if route == "move" then watcher else nil)
        end
        noted("true")
        assert(not ring.exists or (ring.location ~= ana and ring.worn_by == nil))
    end)
end

test("players cannot part with what they cannot take off", function(t)
    local ana = kit.ana(t)
    local ring = refusing(item("ring", ana), "unwear", "It clings.")
    kit.goat()
    item("bag", ana)
    ana:wear(ring)
    says(t:send(ana, "drop ring"), "It clings.")
    for _, line in { "give ring goat", "put ring bag", "drop all.ring", "sacrifice ring", "remove all", "drop all" } do
        t:send(ana, line)
        equal(ring.worn_by, ana)
    end
end)

test("an item's own verbs work for it alone, and its adjective shows and selects it", function(t)
    local ana = kit.ana(t)
    local helm = item("helm", ana, { wearing = { on = { "don" }, off = { "doff", "shed" }, adjective = "donned" } })
    local sword = item("sword", ana, { wielding = { on = { "brandish" }, off = { "sheathe" }, adjective = "bared" } })
    local ring = item("ring", ana)
    t:send(ana, "don ring")
    equal(ring.worn_by, nil)
    for _, off in { "doff helm", "shed donned helm", "remove helm" } do
        says(t:send(ana, "don helm"), "You don a helm")
        says(t:send(ana, "inventory") .. t:send(ana, "equipment"), "a helm (donned)")
        t:send(ana, off)
        equal(helm.worn_by, nil)
    end
    t:send(ana, "brandish sword")
    equal(sword.wielded_by, ana)
    t:send(ana, "sheathe bared")
    equal(sword.wielded_by, nil)
end)

test("'worn' picks out the ring that is worn", function(t)
    local ana = kit.ana(t)
    ana:wear(item("ring", ana, { description = "This is the one." }))
    item("ring", ana)
    item("ring")
    says(t:send(ana, "look worn ring"), "This is the one.")
end)

test("quality starts at 100, and is set or adjusted with clamping", function()
    local stick = item("stick")
    equal(stick.quality, 100)
    for given, kept in { [150] = 100, [-5] = 0, [40] = 40 } do
        stick.quality = given
        equal(stick.quality, kept)
    end
    assert(stick:adjust_quality(-500) == 0 and stick:adjust_quality(30) == 30 and stick:adjust_quality(90) == 100)
end)

test("listings show only what is worth saying, and a fixed text can replace the words for quality", function(t)
    local ana = kit.ana(t)
    local ring = item("ring", ana)
    says(t:send(ana, "inventory"), "a ring\n")
    equal(t:send(ana, "look ring"), "A plain band.\n")
    ring.quality, ring.size = 15, "small"
    says(t:send(ana, "inventory"), "a ring (battered)")
    says(t:send(ana, "look ring"), "battered", "small")
    ana:wear(item("stick", ana, { quality = 15 }))
    says(t:send(ana, "inventory"), "a stick (battered, worn)")
    ring.quality_text = "as good as new"
    says(t:send(ana, "inventory"), "a ring (as good as new)")
    assert(ring.name == "a ring" and ring.quality_words == "as good as new" and ring.true_quality_words == "battered")
end)

test("value follows quality, and the base stays readable", function()
    local ring = item("ring")
    for _, case in { { 1000, 50, 650 }, { 1000, 0, 300 }, { 1000, 100, 1000 }, { 7, 33, 3 }, { 1e12, 1, 307e9 } } do
        ring.base_value, ring.quality = case[1], case[2]
        assert(ring.value == case[3] and ring.base_value == case[1])
    end
end)

test("shops buy, sell and repair by the adjusted value", function(t)
    local ana = t:player { name = "Ana", room = 103 }
    local keeper = world.instances("mob", 112)[1]
    local function wealth()
        return ana.gold * 100 + ana.silver
    end
    keeper.contents[1].quality, keeper.gold, ana.gold, ana.silver = 50, 100, 10, 0
    t:send(ana, "buy ring")
    equal(wealth(), 350)
    t:send(ana, "repair ring")
    assert(ana.contents[1].quality == 100 and wealth() < 350)
    keeper.contents[1]:destroy()
    ana.contents[1].base_value, ana.contents[1].quality, ana.gold, ana.silver = 1000, 0, 0, 0
    t:send(ana, "sell ring")
    equal(wealth(), 300)
end)

test("a reset restores quality while an item is with its mob, or anywhere if it says so", function(t)
    local ana, porter = t:player { name = "Ana", room = 200 }, world.instances("mob", 111)[1]
    local ring = porter.contents[1]
    equal(ring.reset_quality, 100)
    ring.reset_quality = 80
    equal(ring.quality, 80)
    local function after_reset()
        ring.quality = 10
        t:advance(2400)
        return ring.quality
    end
    equal(after_reset(), 80)
    ring:move(kit.goat())
    equal(after_reset(), 10)
    ring:move(ana)
    equal(after_reset(), 10)
    ring.refresh_away = true
    equal(after_reset(), 80)
end)

test("commands take all, all.ring, all armour and 2.sword", function(t)
    local ana = kit.ana(t)
    local second, _, ring, other = item("sword", ana), item("sword", ana), item("ring", ana), item("ring", ana)
    local helm, vest = item("helm", ana), item("vest", ana)
    t:send(ana, "wear all.ring")
    assert(ring.worn_by and other.worn_by and #ana.equipment == 2)
    t:send(ana, "wear all armour")
    assert(helm.worn_by and vest.worn_by and #ana.equipment == 4)
    t:send(ana, "wield 2.sword")
    equal(ana.weapon, second)
    t:send(ana, "remove all")
    equal(#ana.equipment, 0)
    t:send(ana, "wear all")
    equal(#ana.equipment, 5)
end)

test("a command over several items reports by outcome", function(t)
    local ana = kit.ana(t)
    ana:wear(item("helm", ana))
    item("ring", ana)
    item("wand", ana)
    refusing(item("feather", ana), "wear")
    item("shield", ana, { hands = 3 })
    item("vest", ana, { size = "tiny" })
    item("bag", ana, { size = "giant" })
    says(
        t:send(ana, "wear all"),
        "You wear a ring.",
        "You are already wearing a helm.",
        "You cannot wear a feather.",
        "too few hands free for a shield.",
        "Too small for you: a vest.",
        "Too large for you: a bag."
    )
end)

test("classic neither wears things out nor scales them, and imported items are sound and of no size", function(t)
    local ana = kit.ana(t)
    local shield, pebble, armour = item("shield", ana, { quality = 1 }), item("pebble"), ana:stat("ac_slash")
    ana:wear(shield)
    for _ = 1, 100 do
        act("damage", nil, ana, { amount = 1, harm = "slash" })
    end
    assert(shield.quality == 1 and ana:stat("ac_slash") == armour - 10)
    assert(pebble.quality == 100 and pebble.size == nil)
end)

test("a worn bag within which is a bag with an item comes back with its slot, nesting and bonus", function(t)
    local ana = kit.ana(t)
    local outer, base = item("bag", ana), ana:stat("hitroll")
    local inner = item("bag", outer)
    local stick = item("stick", inner)
    ana:wear(outer)
    t:quit(ana)
    t:restart()
    t:login(ana)
    assert(ana:in_slot("waist") == outer and inner.location == outer and stick.location == inner)
    equal(ana:stat("hitroll"), base + 3)
end)

test("every field of an item comes back after a quit and a restart", function(t)
    local ana = kit.ana(t)
    local fields = { usage = "either", hands = 0, size = "large", reset_quality = 60, base_value = 77, level = 3 }
    fields.name, fields.keywords, fields.presence, fields.description = "a rod", "rod", "A rod.", "Long."
    fields.weight, fields.refresh_away, fields.quality_text = 9, true, "odd"
    local it = item("dirk", ana, fields)
    it.quality, it.wielding, it.grants, it.state.n = 20, { adjective = "raised" }, { skills = { aim = 2 } }, 4
    it:set_flag("glow")
    it:set_part("weapon", { damage = { 2, 6, 1 } })
    ana:wield(it)
    local function check()
        for field, value in fields do
            equal(it[field], value)
        end
        assert(it.quality == 20 and it.wielding.adjective == "raised" and it.state.n == 4 and it:has("glow"))
        assert(it.wielded_by == ana and ana:skill("aim").modifier == 2 and it:part("weapon").damage[2] == 6)
    end
    t:restart()
    check()
    t:quit(ana)
    t:restart()
    t:login(ana)
    check()
end)

test("a script can read, change, add and take away an item's parts", function(t)
    local ana = kit.ana(t)
    local shield, base = item("shield", ana), ana:stat("ac_bash")
    ana:wear(shield)
    shield:set_part("armour", { bash = 4 })
    assert(shield:part("armour").slash == 10 and shield:part("armour").pierce == 0 and ana:stat("ac_bash") == base - 4)
    shield:set_part("light", { hours = 3 })
    shield:set_part("light", { hours = false })
    equal(shield:part("light").hours, nil)
    shield:set_part("light", nil)
    equal(shield:part("light"), nil)
    shield:set_part("container", { capacity = 5 })
    item("stick", ana)
    t:send(ana, "put stick shield")
    assert(#shield.contents == 1 and shield:part("container").burden == 100)
    for part, fields in
        { drink = { liquid = "lava" }, weapon = { atack = "slash" }, food = { fills = "x" }, wings = {} }
    do
        assert(not pcall(shield.set_part, shield, part, fields), part)
    end
    equal(shield:part("drink"), nil)
end)
