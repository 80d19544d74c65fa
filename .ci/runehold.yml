# The script API's globals, for the linter. Their types are in runehold.d.luau.
base: luau
globals:
  world: { any: true }
  axis: { any: true }
  action: { any: true }
  behaviour: { any: true }
  effect: { any: true }
  flag: { any: true }
  skill: { any: true }
  tips: { any: true }
  tip: { any: true }
  command: { any: true }
  login_step: { any: true }
  handler: { any: true }
  act: { any: true }
  watch: { any: true }
  narrate: { any: true }
  roll: { any: true }
  escape: { any: true }
  plain: { any: true }
  print: { any: true }
  test: { any: true }
  # The linter's own entry asks for a message.
  assert: { args: [{ type: any }, { type: any, required: false }] }
