//! Questions, which take a session's next line in place of the interpreter. Login is made of them, and so are
//! confirmations, menus and the text editor in play. One that gets a bad answer says why and asks again.

use crate::Game;
use crate::words::{begins, first_word};
use runehold_session::{Body, SessionId};
use runehold_text::{Text, escape};

const MOST_WAITING: usize = 16;
pub(crate) const MOST_EDITED_BYTES: usize = 16 * 1024;
const EDITOR_HELP: &str = "Type lines of text. On a line of its own, @ saves, .q gives up, .s shows the text, \
                           .c clears it, and .d deletes the last line (or .d 3 the third). .li 3 <text> inserts a \
                           line, .lr 3 <text> replaces one, .r 'old' 'new' replaces words, and .f fills paragraphs.";

pub struct Question {
    /// Markup.
    pub prompt: String,
    pub form: Form,
}

pub enum Form {
    Line,
    /// A line that is not echoed.
    Secret,
    Confirm,
    /// Answered by number, or by the beginning of a choice.
    Menu(Vec<String>),
    /// Starts with these lines.
    Editor(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Text(String),
    Confirmed(bool),
    /// The index of a menu's choice.
    Chosen(usize),
    /// `back` in a menu, or giving up in the editor.
    Back,
}

type Listener = Box<dyn FnOnce(&mut Game, Answer)>;

pub(crate) struct Asked {
    question: Question,
    then: Listener,
}

impl Question {
    pub fn new(prompt: impl Into<String>, form: Form) -> Self {
        Self { prompt: prompt.into(), form }
    }

    /// The answer, or what to say before asking again.
    fn read(&mut self, line: String) -> Result<Answer, String> {
        let typed = line.trim();
        match &mut self.form {
            Form::Secret => Ok(Answer::Text(line)),
            Form::Line => Ok(Answer::Text(typed.to_owned())),
            Form::Confirm if begins("yes", typed) => Ok(Answer::Confirmed(true)),
            Form::Confirm if begins("no", typed) => Ok(Answer::Confirmed(false)),
            Form::Confirm => Err("Please answer yes or no.".into()),
            Form::Menu(choices) => choose(choices, typed),
            Form::Editor(lines) => edit(lines, line.trim_end()),
        }
    }
}

fn choose(choices: &[String], typed: &str) -> Result<Answer, String> {
    let whole = choices.iter().position(|choice| choice.len() == typed.len() && begins(choice, typed));
    let by_number = typed.parse::<usize>().ok().filter(|number| (1..=choices.len()).contains(number));
    if whole.is_none() && typed.eq_ignore_ascii_case("back") {
        return Ok(Answer::Back);
    }
    let chosen = whole
        .or(by_number.map(|number| number - 1))
        .or_else(|| choices.iter().position(|choice| begins(choice, typed)));
    chosen.map(Answer::Chosen).ok_or_else(|| "That is not one of the choices. Type one of them, or 'back'.".into())
}

fn edit(lines: &mut Vec<String>, line: &str) -> Result<Answer, String> {
    if let Some(said) = crate::editors::text::amend(lines, line, MOST_EDITED_BYTES) {
        return Err(said);
    }
    let said = match first_word(line) {
        ("@", "") => return Ok(Answer::Text(lines.join("\n"))),
        (".q", "") => return Ok(Answer::Back),
        (".h", "") => EDITOR_HELP.into(),
        (".s", "") => numbered(lines),
        (".c", "") => {
            lines.clear();
            "Cleared.".into()
        }
        (".d", number) => match if number.is_empty() { Some(lines.len()) } else { number.parse().ok() } {
            Some(number) if (1..=lines.len()).contains(&number) => {
                format!("Deleted: {}", escape(&lines.remove(number - 1)))
            }
            _ => "There is no such line.".into(),
        },
        _ if lines.iter().map(|line| line.len() + 1).sum::<usize>() + line.len() > MOST_EDITED_BYTES => {
            format!("That line was not added: a text holds at most {MOST_EDITED_BYTES} bytes.")
        }
        _ => {
            lines.push(line.to_owned());
            String::new()
        }
    };
    Err(said)
}

fn numbered(lines: &[String]) -> String {
    let lines: Vec<String> =
        lines.iter().zip(1..).map(|(line, number)| format!("{number:>3} {}", escape(line))).collect();
    if lines.is_empty() { "The text is empty.".into() } else { lines.join("\n") }
}

impl Asked {
    pub fn prompt(&self) -> Body {
        let Question { prompt, form } = &self.question;
        let markup = match form {
            Form::Line | Form::Secret => format!("{prompt} "),
            Form::Confirm => format!("{prompt} (yes/no) "),
            Form::Menu(choices) => format!("{prompt} ({}) ", choices.join(", ")),
            Form::Editor(lines) => format!("{:>3}> ", lines.len() + 1),
        };
        Body::Prompt { text: Text::markup(&markup), secret: matches!(form, Form::Secret) }
    }
}

impl Game {
    /// Puts a question after any that are waiting. Returns false, and asks nothing, if the session has closed or
    /// too many are. `then` never runs if the session closes first.
    pub fn ask(&mut self, id: SessionId, question: Question, then: impl FnOnce(&mut Game, Answer) + 'static) -> bool {
        let introduction = match &question.form {
            Form::Editor(lines) => Some(format!("{}\n{EDITOR_HELP}\n{}", question.prompt, numbered(lines))),
            _ => None,
        };
        let Some(session) = self.sessions.get_mut(&id).filter(|session| session.questions.len() < MOST_WAITING) else {
            return false;
        };
        session.questions.push_back(Asked { question, then: Box::new(then) });
        if let Some(introduction) = introduction {
            self.inform(id, &introduction);
        }
        self.want_prompt(id);
        true
    }

    pub(crate) fn answer_question(&mut self, id: SessionId, line: String) {
        let Some(questions) = self.sessions.get_mut(&id).map(|session| &mut session.questions) else { return };
        match questions.front_mut().map(|asked| asked.question.read(line)) {
            Some(Ok(answer)) => {
                // What the answer leads to is asked before anything else that was waiting.
                let mut waiting = std::mem::take(questions);
                if let Some(asked) = waiting.pop_front() {
                    (asked.then)(self, answer);
                }
                self.sessions.entry(id).and_modify(|session| session.questions.append(&mut waiting));
            }
            Some(Err(said)) if !said.is_empty() => self.inform(id, &said),
            _ => {}
        }
    }
}
