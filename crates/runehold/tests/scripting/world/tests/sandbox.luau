--# selene: allow(empty_loop, must_use, global_usage, incorrect_standard_library_use)
local function fails(work: () -> (), expected: string)
    local succeeded, problem = pcall(work)
    assert(not succeeded, `expected a failure with '{expected}'`)
    assert(problem:find(expected, 1, true), problem)
end

local mischief: () -> () = function() end

behaviour {
    name = "wild",
    poll = {
        pry = function(_: Entity, _: Action, result: Result)
            result.leverage += 1
            mischief()
        end,
    },
}

behaviour {
    name = "tame",
    poll = {
        pry = function(_: Entity, _: Action, result: Result)
            result.leverage += #string.rep("x", 2 ^ 20) // 2 ^ 20 * 10
        end,
    },
}

behaviour {
    name = "vault",
    on_error = "refuse",
    poll = {
        pry = function()
            error("jammed")
        end,
    },
}

local echoes = 0
behaviour {
    name = "echo",
    apply = {
        pry = function(self: Entity)
            echoes += 1
            for _ = 1, self.state.fan do
                if self.state.guarded then
                    pcall(act, "pry", nil, self)
                else
                    act("pry", nil, self)
                end
            end
        end,
    },
}

local function hatch(...: string): Entity
    local item = world.spawn("item", 120, world.room(100))
    for _, name in { ... } do
        item:attach(name)
    end
    return item
end

command {
    name = "nest",
    run = function(who: Entity)
        who:tell(`left {act("pry", who, hatch("wild", "tame")).leverage}`)
    end,
}

command {
    name = "again",
    run = function(who: Entity)
        who:command("again")
    end,
}

local function forever()
    while true do
    end
end

local hoard = {}
local runaways: { { any } } = {
    { "a loop", "budget", forever },
    {
        "a loop in pcall",
        "budget",
        function()
            while true do
                pcall(forever)
            end
        end,
    },
    {
        "a loop in an xpcall handler",
        "budget",
        function()
            xpcall(error, forever)
        end,
    },
    {
        "a loop in a coroutine",
        "budget",
        function()
            coroutine.resume(coroutine.create(forever))
        end,
    },
    {
        "a loop in a comparison",
        "budget",
        function()
            table.sort({ 1, 2, 3 }, forever)
        end,
    },
    {
        "a pattern that backtracks",
        "budget",
        function()
            string.find(string.rep("a", 300), string.rep("a-", 12) .. "b")
        end,
    },
    {
        "a pattern that does much in a step",
        "budget",
        function()
            while true do
                string.find(string.rep("(", 200000), "%b()")
            end
        end,
    },
    {
        "a long plain search",
        "too long",
        function()
            string.find(string.rep("a", 400000), string.rep("a", 200000) .. "b", 1, true)
        end,
    },
    {
        "a long move",
        "at most",
        function()
            table.move({}, 1, 2 ^ 30, 2)
        end,
    },
    {
        "a huge string",
        "memory",
        function()
            string.rep("x", 500 * 2 ^ 20)
        end,
    },
    {
        "memory that is kept",
        "switched off",
        function()
            while true do
                table.insert(hoard, string.rep("x", 2 ^ 20) .. #hoard)
            end
        end,
    },
    {
        "recursion",
        "stack overflow",
        function()
            local function down(): number
                return down() + 1
            end
            down()
        end,
    },
    {
        "a yield",
        "yield",
        function()
            coroutine.yield()
        end,
    },
}

for _, runaway in runaways do
    test(`{runaway[1]} stops that hook alone, and is reported once`, function(t: Tester)
        mischief = runaway[3]
        local item = hatch("wild", "tame")
        assert(act("pry", nil, item).leverage == 10)
        assert(act("pry", nil, item).leverage == 10)
        local faults = t:faults()
        assert(#faults == 1, table.concat(faults, "\n"))
        assert(faults[1]:find("^tests/sandbox.luau:%d+: ") and faults[1]:find(runaway[2]), faults[1])
    end)
end

test("a nested runaway leaves enough for the hooks around it", function(t: Tester)
    mischief = forever
    assert(t:send(t:player { name = "Ana" }, "nest"):find("left 10"))
    assert(#t:faults() == 1)
end)

test("garbage does not count as memory in use", function(t: Tester)
    mischief = function()
        local kept = string.rep("k", 20 * 2 ^ 20)
        for round = 1, 100 do
            local _ = string.rep("x", 2 ^ 20 + round)
        end
        assert(#kept > 0)
    end
    assert(act("pry", nil, hatch("wild")).leverage == 1, t:faults()[1])
end)

test("recursion through actions names its chain", function(t: Tester)
    local item = hatch("echo")
    item.state.fan = 1
    act("pry", nil, item)
    assert(echoes == 16 and t:faults()[1]:find("pry > pry"))
end)

test("fanning out does not multiply the budget", function(t: Tester)
    local item = hatch("echo")
    item.state = { fan = 10, guarded = true }
    act("pry", nil, item)
    assert(echoes < 40000 and #t:faults() > 0)
end)

test("recursion through commands is capped", function(t: Tester)
    t:send(t:player { name = "Ana" }, "again")
    assert(t:faults()[1]:find("^tests/sandbox.luau:%d+: commands are nested more than 12 deep"))
end)

test("a failure can refuse", function(t: Tester)
    assert(act("pry", nil, hatch("vault")).refused)
    assert(t:faults()[1] == "tests/sandbox.luau:34: jammed")
end)

test("a poll changes nothing, but may roll dice", function(t: Tester)
    local ana, item = t:player { name = "Ana" }, hatch("wild")
    mischief = function()
        for _, change in { ana.tell, ana.command, ana.destroy } do
            fails(function()
                change(ana, "look")
            end, "cannot change")
        end
        fails(function()
            ana.state.x = 1
        end, "cannot change")
        fails(function()
            act("pry", nil, item)
        end, "cannot change")
        assert(math.random(3, 3) == 3)
    end
    assert(act("pry", nil, item).leverage == 1, t:faults()[1])
end)

test("a parked coroutine has the rights of whoever resumes it", function(t: Tester)
    local item = hatch("wild")
    local parked = coroutine.wrap(function()
        item.state.count = 1
        coroutine.yield()
        item.state.count = 2
    end)
    parked()
    t:restart()
    mischief = parked
    act("pry", nil, item)
    assert(item.state.count == 1 and t:faults()[1]:find("cannot change"))
end)

test("nothing reaches outside", function()
    for _, name in { "io", "debug", "loadstring", "getfenv", "setfenv", "dofile", "own_global" } do
        assert(_G[name] == nil, name)
    end
    assert(os.time == nil and os.clock == nil and math.randomseed == nil)
    assert(require("lib/words").greeting == "Well met.")
    for _, path in { "../../world/scripts/shed", "/etc/passwd", "../areas/shed.toml" } do
        fails(function()
            require(path)
        end, "no such script")
    end
    fails(function()
        string.find = nil
    end, "readonly")
    fails(function()
        world.room = nil
    end, "readonly")
end)

test("a misspelt field and a dead handle are errors", function()
    local item = hatch()
    fails(function()
        return item.qualty
    end, "did you mean 'quality'")
    fails(function()
        return item.hp
    end, "is not a character")
    fails(function()
        item.value = 3
    end, "cannot be set")
    fails(function()
        return act("pry", nil, item).damage
    end, "has no axis 'damage'")
    local id, state = item.id, item.state
    item:destroy()
    assert(not item.exists and item.id == id)
    fails(function()
        return item.name
    end, "no longer exists")
    fails(function()
        state.x = 1
    end, "no longer exists")
end)

test("an entity has one handle, however many others come and go", function()
    local first = hatch()
    local marks = { [first] = true }
    for _ = 1, 1000 do
        hatch():destroy()
    end
    assert(marks[world.instances("item", 120)[1]] and world.room(100).contents[1] == first)
end)

test("what cannot be saved is refused as it is assigned", function()
    local cycle, deep = {}, {}
    cycle.self = cycle
    for _ = 1, 40 do
        deep = { deep }
    end
    local odd = { print, coroutine.create(print), 0 / 0, math.huge, cycle, deep, "\255", { [true] = 1 } }
    table.insert(odd, setmetatable({}, {}))
    table.insert(odd, string.rep("x", 5 * 2 ^ 20))
    world.state.kept = 1
    for _, value in odd do
        fails(function()
            world.state.kept = { value }
        end, "cannot be saved")
    end
    assert(world.state.kept == 1)
    fails(function()
        for index = 1, 5 do
            world.state[index] = string.rep("x", 2 ^ 20)
        end
    end, "cannot be saved")
end)
