test("a tip hints at the trainer, who raises the cap for a feather", function(t: Tester)
    local ana = t:player { name = "Ana", room = 121 }
    local function practise()
        for _ = 1, 60 do
            t:send(ana, "loose")
        end
        return ana:skill("aim").value
    end
    assert(practise() == 3 and t:heard(ana):find("brings her a heron's feather"))
    world.spawn("item", 116, ana)
    assert(t:send(ana, "give key bowyer"):find("wants only"))
    world.spawn("item", 300, ana)
    assert(t:send(ana, "give feather bowyer"):find("watch my elbow"))
    assert(practise() == 8 and t:heard(ana):find("no more to teach"))
end)
