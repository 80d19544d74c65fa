//! Questions that scripts put to players.

use super::Class;
use super::arguments::{List, Prose};
use crate::fault::fail;
use crate::handle::Handle;
use crate::text;
use crate::vm::{Hook, Vm};
use mlua::{IntoLuaMulti, Result};
use runehold_game::{Answer, Form, Question};
use std::rc::Rc;

pub fn declare(class: &mut Class<Handle>) {
    class.section(
        "Prompts",
        "Each takes a player's next lines in place of commands, then calls back. It returns false, and asks nothing, if the \
         character has no connection or has too many questions waiting. A question outlasts a reload, but not a restart or \
         a lost connection. Answers are escaped.",
    );
    class.method(
        "confirm(question: string, answered: (yes: boolean) -> ()): boolean",
        "Asks for yes or no.",
        |vm, who, (Prose(prompt), hook)| {
            ask(vm, who, Question::new(prompt, Form::Confirm), hook, |answer| answer == Answer::Confirmed(true))
        },
    );
    class.method(
        "menu(question: string, choices: { string }, answered: (choice: string?, index: number?) -> ()): boolean",
        "Offers choices. `back` gives nil.",
        |vm, who, (Prose(prompt), List(choices), hook): (_, List<Prose>, _)| {
            let choices: Vec<String> = choices.into_iter().map(|Prose(choice)| choice).collect();
            if choices.is_empty() {
                return fail("a menu needs at least one choice");
            }
            ask(vm, who, Question::new(prompt, Form::Menu(choices.clone())), hook, move |answer| match answer {
                Answer::Chosen(index) => (choices.get(index).cloned(), Some(index + 1)),
                _ => (None, None),
            })
        },
    );
    class.method(
        "ask(question: string, answered: (answer: string) -> ()): boolean",
        "Asks for one line.",
        |vm, who, (Prose(prompt), hook)| ask(vm, who, Question::new(prompt, Form::Line), hook, typed),
    );
    class.method(
        "edit(title: string, text: string?, answered: (text: string?) -> ()): boolean",
        "Opens the text editor on a text. Giving up gives nil.",
        |vm, who, (Prose(prompt), text, hook): (_, Option<Prose>, _)| {
            let lines = runehold_text::strip(&text.unwrap_or_default().0).lines().map(str::to_owned).collect();
            ask(vm, who, Question::new(prompt, Form::Editor(lines)), hook, typed)
        },
    );
}

fn typed(answer: Answer) -> Option<String> {
    if let Answer::Text(typed) = answer { Some(text::escape(&typed)) } else { None }
}

fn ask<A: IntoLuaMulti>(
    vm: &Rc<Vm>,
    who: &Handle,
    question: Question,
    hook: Hook,
    arguments: impl FnOnce(Answer) -> A + 'static,
) -> Result<bool> {
    // Holding the state keeps this code alive through a reload, so that nobody loses what they are writing.
    let (lua, asker) = (vm.lua(), Rc::clone(vm));
    vm.write(|game| {
        super::require_present(game.world(), who)?;
        let Some(session) = game.session_of(who.0) else { return Ok(false) };
        Ok(game.ask(session, question, move |game, answer| {
            asker.game.lend_mut(game, || asker.call::<()>(&lua, &hook, arguments(answer)));
            asker.take_faults().into_iter().for_each(|fault| game.report(fault));
        }))
    })
}
