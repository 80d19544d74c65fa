local kit = require("kit")
local equal, says, lacks, note, noted = kit.equal, kit.says, kit.lacks, kit.note, kit.noted

local function ended(fx, reason)
    note(`{fx.arg}:{reason}`)
end

local function noting(word)
    return function()
        note(word)
    end
end

local function timed(word)
    return function()
        note(`{word}@{world.now()}`)
    end
end

local on_begin, on_finish, rolled = nil, nil, {}

effect {
    name = "blank",
    class = "test.blank",
    begin = function(fx)
        return on_begin(fx)
    end,
    finish = function(fx, reason)
        ended(fx, reason)
        if on_finish then
            on_finish(fx)
        end
    end,
    events = {
        a = timed("a"),
        b = timed("b"),
        roll = function()
            table.insert(rolled, world.now())
        end,
        stop = function(fx)
            note("stop")
            fx:cancel("stop")
        end,
    },
}

effect { name = "bare", class = "test.bare", events = { a = timed("a") } }
effect { name = "mark", class = "test.mark", indefinite = true, finish = ended }
effect { name = "soul", class = "test.soul", indefinite = true, survives_death = true, finish = ended }
effect { name = "wings", class = "test.wings", indefinite = true, flags = { "flying" } }
effect { name = "miasma", class = "poisonous.air", indefinite = true }
effect { name = "taint", class = "poison", indefinite = true }

effect {
    name = "adder",
    class = "poison.snake.adder",
    indefinite = true,
    merge = function(fx, dose)
        note(`merge {dose}`)
        return if dose > 0 then fx.arg + dose else nil
    end,
    cure = function(fx, bonus)
        fx.arg -= bonus
        return fx.arg <= 0
    end,
    finish = ended,
}

effect {
    name = "diary",
    class = "test.diary",
    indefinite = true,
    saving = noting("saving"),
    quitting = noting("quitting"),
    resume = noting("resume"),
    finish = noting("finish"),
}

effect {
    name = "toad",
    class = "curse.toad",
    modifiers = { dex = -2, max_hp = 7 },
    flags = { "sneak" },
    host_name = "a toad",
    host_description = "It is all warts.",
    begin = function(fx)
        fx:expire_in(100)
    end,
    poll = {
        damage = function(_, _, result)
            result.damage -= 1
        end,
    },
    apply = {
        damage = function(fx)
            fx.arg = (fx.arg or 0) + 1
        end,
    },
}

local function blank(host, begin, arg)
    on_begin = begin
    return host:add_effect("blank", arg or "x")
end

local function for_ten(fx)
    fx:expire_in(10)
end

test("an instance lives on a character, an item or a room, with a stable id and any savable arg", function(t)
    local ana = kit.ana(t)
    for _, host in { ana, kit.goat(), kit.item("stick"), kit.item("ring", ana), world.room(101) } do
        local fx = host:add_effect("mark", { 1, who = ana, deep = { word = "x" } })
        local id = fx.id
        fx.arg.deep.word = "y"
        t:restart()
        assert(fx.host == host and host:effects()[1].id == id and fx.arg.who == ana and fx.arg.deep.word == "y")
        for _, value in { false, 0.5, "text", ana } do
            fx.arg = value
            t:restart()
            equal(fx.arg, value)
        end
        assert(not pcall(function()
            fx.arg = print
        end))
    end
end)

test("a number is only an arg to an indefinite effect", function(t)
    local fx = kit.goat():add_effect("mark", 5)
    t:advance(600)
    assert(fx.arg == 5 and fx:time_left() == nil)
end)

test("a value that begin returns replaces the arg, and nothing leaves it", function()
    local goat = kit.goat()
    equal(blank(goat, for_ten, 3).arg, 3)
    for _, value in { 6, false } do
        local fx = blank(goat, function(new)
            for_ten(new)
            return value
        end)
        equal(fx.arg, value)
    end
end)

test("saving, quitting and resume run for a character's own effects, and quitting ends none", function(t)
    local ana = kit.ana(t)
    for _, host in { ana, kit.item("stick", ana), ana.location } do
        host:add_effect("diary")
    end
    t:send(ana, "save")
    noted("saving")
    t:quit(ana)
    noted("saving quitting")
    equal(t:player { name = "Ana" }, ana)
    noted("resume")
    equal(#ana:effects(), 1)
end)

test("finish runs once however an instance ends, and is told how", function(t)
    local ana, goat, bag = kit.ana(t), kit.goat(), kit.item("bag")
    blank(goat, for_ten, "timed")
    t:advance(10)
    goat:add_effect("adder", 1)
    goat:cure("poison", 1)
    goat:add_effect("mark", "taken"):remove()
    ana:add_effect("mark", "dead")
    ana:kill()
    blank(kit.item("stick", bag), for_ten, "inner")
    bag:destroy()
    goat:add_effect("mark", "goat")
    goat:destroy()
    t:advance(60)
    noted("timed:expiry 0:cure taken:removal dead:death inner:destruction goat:destruction")
end)

test("finish may add and remove effects, itself among them", function(t)
    local goat = kit.goat()
    local other = goat:add_effect("mark", "other")
    blank(goat, for_ten)
    on_finish = function(fx)
        fx:remove()
        other:remove()
        fx.host:add_effect("wings")
    end
    t:advance(10)
    noted("x:expiry other:removal")
    assert(#goat:effects() == 1 and goat:has("flying") and #t:faults() == 0)
end)

test("adding an effect again calls merge, whose value replaces the arg", function()
    local goat = kit.goat()
    local fx = goat:add_effect("adder", 5)
    assert(goat:add_effect("adder", 2) == fx and fx.arg == 7)
    assert(goat:add_effect("adder", 0) == fx and fx.arg == 7 and #goat:effects() == 1)
    noted("merge 2 merge 0")
end)

test("with no merge, instances stack and run apart", function(t)
    local goat = kit.goat()
    blank(goat, for_ten, "first")
    t:advance(4)
    local second = blank(goat, for_ten, "second")
    t:advance(6)
    noted("first:expiry")
    equal(second:time_left(), 4)
end)

test("an effect that is only data stacks, refreshes, extends or ignores", function(t)
    for name, expected in { stacked = "70 50", refreshed = "50", extended = "120", ignored = "70" } do
        local goat = kit.goat()
        goat:add_effect(name, 100)
        t:advance(30)
        goat:add_effect(name, 50)
        for _, fx in goat:effects() do
            note(fx:time_left())
        end
        noted(expected)
    end
end)

test("of two copies of a protection, the first to expire leaves the other working", function(t)
    local ana = kit.ana(t)
    local base = ana:stat("hitroll")
    ana:add_effect("stacked", 120)
    ana:add_effect("stacked", 600)
    t:advance(120)
    assert(ana:has("sanctuary") and ana:stat("hitroll") == base + 1)
    t:advance(480)
    assert(not ana:has("sanctuary") and ana:stat("hitroll") == base)
end)

test("events run once or repeatedly, those due together in the order scheduled, until cancelled by name", function(t)
    local fx = blank(kit.goat(), function(new)
        new:after(5, "b")
        new:every(5, "a")
        new:after(5, "b")
        new:after(20, "b")
        new:expire_in(100)
    end)
    t:advance(12)
    noted("b@5 a@5 b@5 a@10")
    fx:cancel("a")
    t:advance(12)
    noted("b@20")
end)

local function gaps(t, interval)
    local fx = blank(kit.goat(), function(new)
        new:every(interval, "roll")
    end)
    rolled = { world.now() }
    t:advance(6000)
    fx:remove()
    local counts = {}
    for index = 2, #rolled do
        local gap = rolled[index] - rolled[index - 1]
        assert(gap % 1 == 0 and gap >= interval[1] and gap <= interval[2], `a gap of {gap}`)
        counts[gap] = (counts[gap] or 0) + 1 / (#rolled - 1)
    end
    return counts
end

test("a range is uniform and inclusive, and is rolled anew each time", function(t)
    local shares = gaps(t, { 2, 5 })
    for gap = 2, 5 do
        assert(math.abs(shares[gap] - 0.25) < 0.05, `{gap}: {shares[gap]}`)
    end
end)

test("several rolls give their rounded mean", function(t)
    local shares = gaps(t, { 1, 5, 3 })
    -- Of the 125 rolls, 55 come to 8, 9 or 10, and four each to an end.
    assert(math.abs(shares[3] - 55 / 125) < 0.05 and math.abs(shares[1] - shares[5]) < 0.03 and shares[1] < 0.06)
end)

test("expiry runs its handler and then ends the instance, and a new expiry replaces the old", function(t)
    local fx = blank(kit.goat(), function(new)
        new:every(100, "a")
        new:expire_in(10, "a")
    end)
    t:advance(4)
    equal(fx:time_left(), 6)
    fx:expire_in(20, "b")
    t:advance(19)
    equal(fx:time_left(), 1)
    t:advance(200)
    noted("b@24 x:expiry")
end)

test("an instance that a hook leaves with no pending event is ended", function(t)
    local goat = kit.goat()
    assert(not blank(goat, function() end, "idle").exists)
    blank(goat, function(fx)
        fx:after(1, "a")
    end, "spent")
    blank(goat, function(fx)
        fx:every(2, "stop")
    end, "stopped")
    t:advance(10)
    noted("idle:expiry a@1 spent:expiry stop stopped:expiry")
end)

test("an instance with no begin can be given its events by whoever adds it", function(t)
    local goat = kit.goat()
    local idle, busy = goat:add_effect("bare"), goat:add_effect("bare")
    busy:after(5, "a")
    t:advance(1)
    assert(not idle.exists and busy.exists)
    t:advance(4)
    noted("a@5")
    assert(not busy.exists and #t:faults() == 0)
end)

test("an instance that is bound to an item lasts until that is unprimed", function(t)
    local ana = kit.ana(t)
    local ring = kit.item("ring", ana)
    ana:wear(ring)
    on_begin = function(_) end
    ana:add_effect("blank", "bound", { item = ring })
    t:advance(100)
    t:restart()
    noted("")
    ana:unwear(ring)
    noted("bound:removal")
end)

test("death first of all ends every effect but those that survive it", function(t)
    local ana, goat = kit.ana(t), kit.goat()
    for _, who in { ana, goat } do
        who:add_effect("mark", "mark")
        who:add_effect("soul", "soul")
        kit.hook(who, { apply_die = noting("told") })
    end
    act("damage", nil, ana, { amount = 100000 })
    noted("mark:death told")
    equal(ana:effects()[1].name, "soul")
    goat:kill()
    noted("mark:death told soul:destruction")
end)

test("frozen effects keep their time left, and go on shadowing their host", function(t)
    local ana = kit.ana(t)
    local toad = ana:add_effect("toad")
    t:advance(30)
    ana:freeze_effects()
    ana:freeze_effects()
    local late = blank(ana, for_ten)
    t:advance(200)
    t:restart()
    t:advance(50)
    assert(toad:time_left() == 70 and late:time_left() == 10 and ana:has("sneak"))
    equal(act("damage", nil, ana, { amount = 5 }).damage, 4)
    ana:unfreeze_effects()
    t:advance(69)
    equal(toad:time_left(), 1)
    noted("x:expiry")
end)

test("effects stand still while their player is out of the game, those on their items too", function(t)
    local ana = kit.ana(t)
    local own = blank(ana, function(fx)
        fx:every(8, "a")
        fx:expire_in(10)
    end)
    local carried = blank(kit.item("stick", kit.item("bag", ana)), for_ten, "carried")
    t:advance(3)
    t:quit(ana)
    t:advance(500)
    t:restart()
    t:advance(500)
    t:login(ana)
    assert(own:time_left() == 7 and carried:time_left() == 7)
    t:advance(7)
    noted("a@1008 x:expiry carried:expiry")
end)

test("effects are found by whole segments of their classification", function()
    local goat = kit.goat()
    goat:add_effect("adder", 1)
    goat:add_effect("miasma")
    for class, count in
        { poison = 1, ["poison.snake.adder"] = 1, ["poison.sn"] = 0, snake = 0, poisonous = 1, pois = 0 }
    do
        equal(#goat:effects(class), count)
    end
    equal(#goat:effects(), 2)
end)

test("a cure asks each match, which ends, stays weakened, or with no hook stays", function()
    local goat = kit.goat()
    local adder, taint = goat:add_effect("adder", 30), goat:add_effect("taint")
    goat:cure("curse", 100)
    goat:cure("poison", 10)
    equal(adder.arg, 20)
    goat:cure("poison", 20)
    assert(not adder.exists and taint.exists)
end)

test("an effect shadows its host, is back after a login or a restart, and all of it goes with it", function(t)
    local ana, bo = kit.ana(t), t:player { name = "Bo", room = 100 }
    local dex, most = ana:stat("dex"), ana.max_hp
    local toad = ana:add_effect("toad")
    local function check(blows)
        assert(ana:stat("dex") == dex - 2 and ana.max_hp == most + 7 and ana:has("sneak") and ana.name == "a toad")
        assert(act("damage", nil, ana, { amount = 3 }).damage == 2 and toad.arg == blows)
        says(t:send(bo, "look"):lower(), "a toad")
        says(t:send(bo, "look toad"), "all warts")
    end
    check(1)
    t:restart()
    check(2)
    t:quit(ana)
    t:login(ana)
    check(3)
    toad:remove()
    assert(ana:stat("dex") == dex and ana.max_hp == most and not ana:has("sneak") and ana.name == "Ana")
    equal(act("damage", nil, ana, { amount = 3 }).damage, 3)
    lacks(t:send(bo, "look ana"), "warts")
end)

test("a flag holds while any source grants it", function(t)
    local ana = kit.ana(t)
    local feather = kit.item("feather", ana)
    ana:wear(feather)
    local wings = ana:add_effect("wings")
    ana:unwear(feather)
    assert(ana:has("flying"))
    ana:wear(feather)
    wings:remove()
    assert(ana:has("flying"))
    ana:unwear(feather)
    assert(not ana:has("flying"))
end)

test("players list their effects with the time left, and see no workings", function(t)
    local ana = kit.ana(t)
    ana:add_effect("toad", 31337)
    t:advance(60)
    local listed = t:send(ana, "affects")
    says(listed, "toad", "40 seconds")
    lacks(listed, "31337")
end)

test("a timer on an item that is destroyed is dropped, and all others run after a restart", function(t)
    local doomed = kit.item("stick")
    for _, host in { doomed, kit.item("ring") } do
        host:add_effect("bare"):after(30, "a")
    end
    doomed:destroy()
    t:restart()
    t:advance(60)
    noted("a@30")
end)

test("a test's players stay in the game however long the clock runs", function(t)
    local ana = kit.ana(t)
    local fx = ana:add_effect("stacked", 20000)
    t:advance(19000)
    assert(ana.exists and ana.location.vnum == 100 and fx:time_left() == 1000)
end)
