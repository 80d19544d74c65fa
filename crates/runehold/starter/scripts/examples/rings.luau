-- A ring of +10 aim beside a cursed one of -10. The first needs no code: the area file gives it a modifier.

local CHAPEL = 105

behaviour {
    name = "cursed ring",
    attach = { items = { 302 } },
    poll = {
        unwear = function(self: Entity, action: Action, result: Result)
            local room = self.room
            if action.target == self and not (room and room.vnum == CHAPEL) then
                result:refuse("The mole ring digs in, and will not come off. Holy ground might loosen it.")
            end
        end,
    },
    apply = {
        wear = function(self: Entity, action: Action)
            local who = self.worn_by
            if who and action.target == self then
                who:tell("The world goes dim and near.")
                who:skill("aim"):add_modifier {
                    name = "the mole's curse",
                    amount = -10,
                    item = self,
                    finish = "Your sight clears.",
                }
            end
        end,
    },
}
