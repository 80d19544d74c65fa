test("the curse makes noises at random intervals, and lengthens when it is cast again", function(t: Tester)
    local ana = t:player { name = "Ana", room = 106, level = 20 }
    local bo = t:player { name = "Bo", room = 106 }
    local curse = ana:add_effect("croaking", 100)
    t:advance(40)
    assert(ana:add_effect("croaking", 60) == curse and curse:time_left() == 120)
    t:advance(120)
    local _, noises = t:heard(bo):gsub("Ana %a+ loudly", "")
    assert(noises >= 7 and noises <= 20 and t:heard(ana):find("your own again") and not curse.exists)
end)

test("the witch curses those who call her a hag, and nobody else", function(t: Tester)
    local ana = t:player { name = "Ana", room = 314 }
    t:send(ana, "say What a shaggy thatch")
    assert(#ana:effects("curse") == 0)
    assert(t:send(ana, "say Hag!"):find("There is a sign") and #ana:effects("curse") == 1)
end)
