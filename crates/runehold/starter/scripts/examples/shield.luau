-- A shield that halves damage only while it is worn. Equipment watches its bearer for just that long.

behaviour {
    name = "halving shield",
    attach = { items = { 121 } },
    poll = {
        damage = function(self: Entity, action: Action, result: Result)
            -- Otherwise it is the shield itself that is struck.
            if action.target == self.worn_by then
                result.damage /= 2
            end
        end,
    },
}
