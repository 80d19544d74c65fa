//! Text on its way into scripts and out of them. Every string that a script holds is markup, so what a player typed is
//! escaped before a script sees it, and can be put into any message as it is.

use crate::proxy::Proxy;
use crate::saved::Saved;
use crate::vm::Vm;
use mlua::{IntoLua, Result, Value};
use runehold_text::Text;

/// A dollar sign, then the code that stands for nothing: it parts the sign from the letter that would make it a name.
const LONE_DOLLAR: &str = "${*";
const MOST_SHOWN_BYTES: usize = 64 << 10;
const MOST_SHOWN_DEEP: usize = 8;

/// Markup that reads as exactly `plain`, in a message or in a scene.
pub fn escape(plain: &str) -> String {
    let markup = runehold_text::escape(plain);
    let mut pieces = markup.split('$');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let is_safe = piece.starts_with(|next: char| !next.is_ascii_alphabetic());
        text + if is_safe { "$" } else { LONE_DOLLAR } + piece
    })
}

/// What a player has written about themselves, without its colours and escaped.
pub fn from_typed(typed: &str) -> String {
    let lines: Vec<String> = typed.split('\n').map(|line| escape(Text::new().push_typed(line).as_str())).collect();
    lines.join("\n")
}

/// Markup as a character would type it. Typed text has colours and `{{` too, and no other code.
pub fn as_typed(markup: &str) -> String {
    markup.replace(LONE_DOLLAR, "$")
}

/// A value as `print` and `eval` show it: a table by its contents, in the order of its keys.
pub fn show(vm: &Vm, value: Value) -> Result<String> {
    if let Value::String(text) = value {
        return Ok(text.to_string_lossy());
    }
    let mut shown = String::new();
    write(vm, value, 0, &mut shown).map(|()| shown)
}

fn write(vm: &Vm, value: Value, depth: usize, out: &mut String) -> Result<()> {
    let value = match Proxy::of(&value) {
        Some(proxy) => Saved(proxy.copy(vm)?).into_lua(&vm.lua())?,
        None => value,
    };
    match value {
        Value::String(text) => *out += &format!("{:?}", text.to_string_lossy()),
        Value::Function(_) | Value::Thread(_) => *out += value.type_name(),
        Value::Table(table) if table.is_empty() => *out += "{}",
        Value::Table(_) if depth == MOST_SHOWN_DEEP => *out += "{ ... }",
        Value::Table(table) => {
            let listed = table.sequence_values::<Value>().count();
            let mut entries = Vec::new();
            table.for_each(|key: Value, value: Value| {
                let index = key.as_usize().filter(|index| (1..=listed).contains(index));
                let label = match &key {
                    _ if index.is_some() => String::new(),
                    Value::String(name) => format!("{} = ", name.display()),
                    Value::Table(_) => "[table] = ".into(),
                    other => format!("[{}] = ", other.to_string()?),
                };
                entries.push((index.unwrap_or(usize::MAX), label, value));
                Ok(())
            })?;
            entries.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
            for (at, (_, label, value)) in entries.into_iter().enumerate() {
                *out += if at == 0 { "{ " } else { ", " };
                if out.len() > MOST_SHOWN_BYTES {
                    *out += "...";
                    break;
                }
                *out += &label;
                write(vm, value, depth + 1, out)?;
            }
            *out += " }";
        }
        other => *out += &other.to_string()?,
    }
    Ok(())
}
