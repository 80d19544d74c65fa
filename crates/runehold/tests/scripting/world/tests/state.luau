test("a saved table comes back exactly", function(t: Tester)
    local ana = t:player { name = "Ana" }
    ana.state.mixed = { 1, 2.5, x = 3, [3001] = "b", [ana] = { ana } }
    local mixed = ana.state.mixed
    t:restart()
    assert(#mixed == 2 and mixed[2] == 2.5 and mixed.x == 3 and mixed[3001] == "b" and mixed[ana][1] == ana)
    t:quit(ana)
    assert(not ana.exists)
    t:login(ana)
    assert(mixed.x == 3 and t:send(ana, "look"):find("Shed"))
end)

test("it passes for a table", function()
    world.state.list = { 3, 1 }
    local list = world.state.list
    world.state.list = world.state.list or {}
    assert(type(list) == "table" and typeof(list) == "table" and list == world.state.list)
    table.insert(list, 2)
    table.insert(list, 1, 4)
    table.sort(list)
    assert(table.concat(world.state.list, ",") == "1,2,3,4" and table.find(list, 3) == 3)
    assert(table.remove(list, 1) == 1 and table.remove(list) == 4 and select("#", table.unpack(list)) == 2)
    local total = 0
    for _, each in { pairs, ipairs } do
        for _, value in each(list) do
            total += value
        end
    end
    for _, value in list do
        total += value
    end
    for _, value in pairs(list) do
        total += value
    end
    for _, value in ipairs(list) do
        total += value
    end
    for key, value in next, list do
        total += value
        list[key] = nil
    end
    assert(total == 30 and next(list) == nil)
end)

test("a table that is replaced lives on for whoever holds it", function()
    world.state.pair = { { n = 1 }, { n = 2 } }
    local pair = world.state.pair
    pair[1], pair[2] = pair[2], pair[1]
    assert(pair[1].n == 2 and pair[2].n == 1)
    local copy = table.clone(pair)
    copy[1].n = 9
    world.state.pair = nil
    assert(pair[1].n == 2 and world.state.pair == nil)
end)
