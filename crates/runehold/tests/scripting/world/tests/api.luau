local log: { string } = {}

behaviour {
    name = "ward",
    poll = {
        damage = function(_: Entity, _: Action, result: Result)
            result.damage /= 2
        end,
        pry = function(_: Entity, action: Action, result: Result)
            result:refuse(action.details.why)
        end,
    },
    apply = {
        damage = function(self: Entity, _: Action, result: Result)
            self.state.absorbed = -result:changed("damage")
        end,
    },
    refused = function(_: Entity, action: Action)
        table.insert(log, `refused {action.class}`)
    end,
    events = {
        ring = function(_: Entity, arg: any)
            table.insert(log, arg.note)
        end,
    },
}

flag { name = "giddy" }

effect {
    name = "venom",
    class = "poison.snake",
    modifiers = { dex = -2, max_hp = 5 },
    skills = { aim = 3 },
    flags = { "giddy" },
    begin = function(fx: Effect)
        fx:every(10, "bite")
        fx:expire_in(60)
        return { dose = fx.arg }
    end,
    merge = function(fx: Effect, dose: number)
        fx.arg.dose += dose
    end,
    cure = function(_: Effect, bonus: number)
        return bonus >= 40
    end,
    finish = function(_: Effect, reason: Ending)
        table.insert(log, reason)
    end,
    events = {
        bite = function(fx: Effect)
            fx.arg.dose -= 1
        end,
    },
}

handler {
    name = "fade",
    run = function(who: Entity, modifier: string)
        table.insert(log, `{who.name} {modifier}`)
    end,
}

login_step {
    name = "motto",
    question = "What is your motto?",
    check = function(answer: string)
        return if #answer < 3 then "Too short." else nil
    end,
    finish = function(who: Entity, answer: string)
        who:tell(`Your motto: {answer}`)
    end,
}

test("a worn item takes part in its bearer's actions", function(t: Tester)
    local ana = t:player { name = "Ana", room = 100, level = 10 }
    local ring, before = world.spawn("item", 121, ana), ana.hp
    ring:attach("ward")
    assert(ana:wear(ring) == "ok" and ana:wear(ring) == "already" and ana:wear(ana) == "error")
    assert(act("damage", nil, ana, { amount = 40 }).damage == 20)
    assert(ana.hp == before - 20 and ring.state.absorbed == 20 and ring.worn_by == ana)
    ring.wearing = { forbid_off = "It clings.", adjective = "donned" }
    local outcome, message = ana:unwear(ring)
    assert(outcome == "forbidden" and message == "It clings." and ring.wearing.adjective == "donned")
    ring.quality = 50
    ring.grants = { skills = { aim = 10 } }
    assert(ring.value == 650 and ana:skill("aim").effective == 10 and ring.grants.skills.aim == 10)
end)

test("a watch can refuse, and be removed and added", function(t: Tester)
    local goat, room = world.spawn("mob", 110, 101), world.room(100)
    goat:attach("ward")
    local guard =
        watch { owner = goat, criteria = { { entities = { room }, role = "target" }, { actions = { "pry" } } } }
    t:restart()
    assert(act("pry", nil, room, { why = "Baa." }).refused == "Baa." and log[1] == "refused pry")
    assert(act("pry", nil, room).refused and goat:watches()[1] == guard)
    assert(guard:relevant { class = "pry", target = room } and not guard:relevant { class = "pry", target = goat })
    guard:remove()
    assert(act("pry", nil, room).refused == nil)
    guard:add()
    assert(act("pry", nil, room).refused)
end)

test("an effect keeps its arg and its time", function(t: Tester)
    local ana = t:player { name = "Ana" }
    local dex, most = ana:stat("dex"), ana.max_hp
    local fx = ana:add_effect("venom", 5)
    assert(ana:add_effect("venom", 2) == fx and ana:has("giddy") and ana:stat("dex") == dex - 2)
    ana.max_hp += 1
    t:advance(25)
    t:restart()
    assert(
        fx.arg.dose == 5 and fx:time_left() == 35 and fx:events()[1].time_left == 5 and ana:skill("aim").modifier == 3
    )
    assert(ana:cure("poison", 10) == 0 and ana:cure("poison", 40) == 1)
    assert(log[1] == "cure" and not fx.exists and not ana:has("giddy") and ana.max_hp == most + 1)
end)

test("an entity's timers call its behaviours", function(t: Tester)
    local room = world.room(100)
    room:attach("ward")
    room:every(10, "ring", { note = "dong" })
    t:advance(25)
    room:cancel("ring")
    t:advance(25)
    assert(table.concat(log, " ") == "dong dong")
end)

test("skills grow, give tips and call handlers", function(t: Tester)
    local ana = t:player { name = "Ana" }
    local aim = ana:skill("aim")
    assert(aim:use() and not aim:use() and not aim:use())
    assert(t:heard(ana):find("steadies.*Ask the goat"))
    aim:add_modifier { name = "luck", amount = 5, duration = 90, tick = "Tingle.", finish = { handler = "fade" } }
    assert(aim.effective == 6 and aim:modifiers()[1].name == "luck")
    t:advance(90)
    assert(t:heard(ana):find("Tingle") and log[1] == "Ana luck" and aim.effective == 1)
end)

test("a player's words stay text", function(t: Tester)
    local ana, bo = t:player { name = "Ana" }, t:player { name = "Bo" }
    local typed = "{/{r $n $$ $5"
    assert(t:send(ana, `parrot {typed}`):find(`Well met. {typed}`, 1, true))
    assert(t:heard(bo):find(`Ana parrots {typed} and {typed}.`, 1, true))
    assert(plain(escape(typed)) == typed)
end)

test("prompts follow one another", function(t: Tester)
    local ana = t:player { name = "Ana" }
    ana:confirm("Ready?", function(yes: boolean)
        ana:menu("Which?", { "red", "blue" }, function(choice: string?, index: number?)
            ana:edit("Why?", "first", function(text: string?)
                table.insert(log, `{yes} {choice} {index} {text}`)
            end)
        end)
    end)
    for _, line in { "maybe", "y", "bl", "second", "@" } do
        t:send(ana, line)
    end
    assert(log[1] == "true blue 2 first\nsecond", log[1])
end)

test("a login step is asked until it is answered", function(t: Tester)
    local line = t:connect()
    for _, answer in { "Cora", "yes", "a long secret", "a long secret", "1", "1", "1", "1" } do
        t:send(line, answer)
    end
    assert(t:send(line, "no"):find("Too short"), t:heard(line))
    assert(t:send(line, "Onward"):find("Your motto: Onward") and world.player("cora").state.motto == "Onward")
end)

test("doors, commands and death", function()
    local shed, yard = world.room(100), world.room(101)
    local goat = world.spawn("mob", 110, shed)
    assert(shed:exits()[1] == "north" and shed:exit("north") == yard and shed:door("north") == "closed")
    shed:set_door("north", "open")
    goat:command("north")
    assert(yard:door("south") == "open" and goat.location == yard)
    assert(not pcall(function()
        goat.gold = -1
    end))
    assert(goat:kill() and not goat.exists and yard.contents[1].name:find("goat"))
end)
