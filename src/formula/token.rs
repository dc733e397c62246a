//! Text → tokens, whichever way a symbol was typed or pasted.

use super::names::greek_name;
use super::operation::{Binary, Function, Unary};
use super::{latex, vectors};
use crate::error::{Code, Error, Result, quoted};
use crate::number::{Number, Scalar};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Number),
    /// Letters, digits and subscripts, before it is known how many names they are.
    Word(String),
    Variable(usize),
    /// A name that is held at a value.
    Constant(Number),
    Pi,
    Euler,
    Function(Function),
    Plus,
    Minus,
    Times,
    Divide,
    Caret,
    /// Holds the bracket that closes it.
    Open(char),
    Close(char),
    Comma,
    Equals,
    /// A comparison, and whether its sides are swapped.
    Compare(Binary, bool),
    Frac,
    /// `\vec` and the like, which mark a name in a head as standing for all the variables.
    Vector,
    BeginCases,
    Column,
    NextCase,
    Otherwise,
    EndCases,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In characters from the start of the text.
    pub position: usize,
    pub follows_space: bool,
}

impl Kind {
    pub fn starts_operand(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Number(_) | Word(_) | Variable(_) | Constant(_) | Pi | Euler | Function(_) | Open(_) | Frac | BeginCases
        )
    }

    fn ends_operand(&self) -> bool {
        use Kind::*;
        match self {
            Word(word) => super::operation::Function::named(word).is_none(),
            _ => matches!(self, Number(_) | Close(_) | EndCases),
        }
    }
}

pub fn syntax(position: usize, detail: impl Into<String>) -> Error {
    Code::FormulaSyntax.because(detail).at_position(position)
}

pub fn ambiguous(position: usize, detail: impl Into<String>) -> Error {
    Code::Ambiguous.because(detail).at_position(position)
}

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";
const VULGAR_FRACTIONS: [(char, u8, u8); 10] = [
    ('½', 1, 2),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅕', 1, 5),
    ('⅙', 1, 6),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅒', 1, 10),
];
/// Modules that code pasted from Python or JavaScript takes its functions from.
const MODULES: [&str; 7] = ["np", "numpy", "jnp", "math", "Math", "torch", "tf"];

/// The plain character that one of `forms` stands for.
fn plain(forms: &str, character: char) -> Option<char> {
    let place = forms.chars().position(|form| form == character)?;
    "0123456789-+".chars().nth(place)
}

/// A letter from Unicode's mathematical alphabets, as copied from a PDF, as the plain letter.
fn plain_letter(character: char) -> char {
    let alphabet = |first: u32, letters: u32| (character as u32 - first) % letters;
    let code = match character {
        'ℎ' => 'h' as u32,
        '\u{1D400}'..='\u{1D6A3}' if alphabet(0x1D400, 52) < 26 => 'A' as u32 + alphabet(0x1D400, 52),
        '\u{1D400}'..='\u{1D6A3}' => 'a' as u32 + alphabet(0x1D400, 52) - 26,
        '\u{1D6FC}'..='\u{1D714}' => 'α' as u32 + alphabet(0x1D6FC, 25),
        '\u{FF01}'..='\u{FF5E}' => '!' as u32 + alphabet(0xFF01, 94),
        _ => character as u32,
    };
    char::from_u32(code).unwrap_or(character)
}

pub struct Lexer {
    characters: Vec<char>,
    pub at: usize,
    tokens: Vec<Token>,
    token_start: usize,
    after_space: bool,
    open_bars: usize,
    pub open_cases: usize,
}

impl Lexer {
    pub fn peek(&self, ahead: usize) -> char {
        self.characters.get(self.at + ahead).copied().unwrap_or('\0')
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let is_there = self.peek(0) == wanted;
        self.at += usize::from(is_there);
        is_there
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.characters[self.at..].iter().take_while(|&&c| wanted(c)).collect();
        self.at += taken.chars().count();
        taken
    }

    pub fn push(&mut self, kind: Kind) {
        let follows_space = std::mem::take(&mut self.after_space);
        self.tokens.push(Token { kind, position: self.token_start, follows_space });
    }

    pub fn token_start(&self) -> usize {
        self.token_start
    }

    pub fn fail<T>(&self, detail: impl Into<String>) -> Result<T> {
        Err(syntax(self.token_start, detail))
    }

    /// `|` closes if a bar is open and an operand has just ended, unless LaTeX says which it does.
    pub fn bar(&mut self, bar: char, opens: Option<bool>) -> Kind {
        let may_close = self.open_bars > 0 && self.tokens.last().is_some_and(|token| token.kind.ends_operand());
        if opens.unwrap_or(!may_close) {
            self.open_bars += 1;
            Kind::Open(bar)
        } else {
            self.open_bars = self.open_bars.saturating_sub(1);
            Kind::Close(bar)
        }
    }

    pub fn push_number(&mut self, digits: &str) -> Result<()> {
        let Some(number) = Number::from_digits(digits) else {
            return self.fail(format!("{} is not a number that a double can hold.", quoted(digits)));
        };
        self.push(Kind::Number(number));
        Ok(())
    }

    fn number(&mut self) -> Result<()> {
        let mut digits = self.take_while(|c| c.is_ascii_digit());
        if self.eat('.') {
            digits = format!("{digits}.{}", self.take_while(|c| c.is_ascii_digit()));
        }
        let sign = usize::from(matches!(self.peek(1), '+' | '-' | '−'));
        if matches!(self.peek(0), 'e' | 'E') && self.peek(1 + sign).is_ascii_digit() {
            digits.push_str(if matches!(self.peek(1), '-' | '−') { "e-" } else { "e" });
            self.at += 1 + sign;
            digits += &self.take_while(|c| c.is_ascii_digit());
        }
        self.push_number(&digits)
    }

    /// Reads `1`, `_1`, `_{1}`, `₁`, `[1]` or `_a` after a name, and says whether the name may go on.
    fn subscript(&mut self, word: &mut String) -> Result<bool> {
        let digits_ahead = (1..).take_while(|&ahead| self.peek(ahead).is_ascii_digit()).count();
        let subscript = if self.peek(0) == '[' && digits_ahead > 0 && self.peek(digits_ahead + 1) == ']' {
            self.at += 1;
            let digits = self.take_while(|c| c.is_ascii_digit());
            self.at += 1;
            digits
        } else if !self.eat('_') {
            let digits = self.take_while(|c| c.is_ascii_digit() || SUBSCRIPTS.contains(c));
            word.extend(digits.chars().map(|c| plain(SUBSCRIPTS, c).unwrap_or(c)));
            if !digits.is_empty() && self.peek(0) == '_' {
                // As `w_{1,2}` is printed.
                word.push_str(&self.take_while(|c| c.is_ascii_alphanumeric() || c == '_'));
                return Ok(false);
            }
            return Ok(!digits.is_empty());
        } else if self.eat('{') {
            let inside = self.take_while(|c| c.is_ascii_alphanumeric() || c == ' ' || c == ',');
            if !self.eat('}') {
                return self.fail("A subscript holds letters or digits, as in `w_{12}`.");
            }
            inside.replace(' ', "").replace(',', "_")
        } else if self.peek(0).is_ascii_digit() {
            self.take_while(|c| c.is_ascii_digit())
        } else {
            self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if subscript.is_empty() {
            return self.fail("`_` needs a subscript after it, as in `w_1`.");
        }
        if !subscript.starts_with(|c: char| c.is_ascii_digit()) {
            word.push('_');
        }
        word.push_str(&subscript);
        Ok(false)
    }

    /// A name that has been read whole, such as `θ` or `\theta`, with its subscript.
    pub fn push_name(&mut self, name: &str) -> Result<()> {
        let mut word = name.to_string();
        self.subscript(&mut word)?;
        self.push(Kind::Word(word));
        Ok(())
    }

    fn word(&mut self) -> Result<()> {
        let is_letter = |c: char| c.is_alphabetic() && greek_name(c).is_none();
        let mut word = self.take_while(is_letter);
        if self.peek(0) == '.' && self.peek(1).is_ascii_alphabetic() && MODULES.contains(&word.as_str()) {
            self.at += 1;
            word = self.take_while(is_letter);
        }
        while self.subscript(&mut word)? && is_letter(self.peek(0)) {
            word += &self.take_while(is_letter);
        }
        self.push(Kind::Word(word));
        Ok(())
    }

    fn superscript(&mut self) -> Result<()> {
        let raised = self.take_while(|c| SUPERSCRIPTS.contains(c));
        let digits: String = raised.chars().filter_map(|c| plain(SUPERSCRIPTS, c)).collect();
        self.push(Kind::Caret);
        self.push(Kind::Open('}'));
        self.push_number(&digits)?;
        self.push(Kind::Close('}'));
        Ok(())
    }

    fn symbol(&mut self, character: char) -> Result<()> {
        self.at += 1;
        let kind = match character {
            '+' => Kind::Plus,
            '-' | '−' | '–' | '—' | '‐' | '‑' => Kind::Minus,
            '*' if self.eat('*') => Kind::Caret,
            '*' | '×' | '·' | '⋅' | '∙' | '•' | '∗' => Kind::Times,
            '/' | '÷' | '∕' | '⁄' => Kind::Divide,
            '^' | 'ˆ' => Kind::Caret,
            '(' => Kind::Open(')'),
            '[' => Kind::Open(']'),
            '{' => Kind::Open('}'),
            ')' | ']' | '}' => Kind::Close(character),
            ',' | ';' => Kind::Comma,
            '=' if self.eat('=') => Kind::Compare(Binary::Equal, false),
            ':' if self.eat('=') => Kind::Equals,
            '=' | '≔' => Kind::Equals,
            '<' | '>' if self.eat('=') => Kind::Compare(Binary::LessOrEqual, character == '>'),
            '<' | '>' => Kind::Compare(Binary::Less, character == '>'),
            '≤' | '≥' => Kind::Compare(Binary::LessOrEqual, character == '≥'),
            '!' if self.eat('=') => Kind::Compare(Binary::NotEqual, false),
            '≠' => Kind::Compare(Binary::NotEqual, false),
            '√' => Kind::Function(Function::One(Unary::Sqrt)),
            '&' if self.open_cases > 0 => Kind::Column,
            '|' | '∣' => self.bar('|', None),
            '‖' | '∥' => self.bar('‖', None),
            '@' | '∑' | '⊤' => return Err(vectors::refusal(self.token_start, &format!("`{character}`"))),
            '.' if self.peek(0) == 'T' => return Err(vectors::refusal(self.token_start, "`.T`")),
            '$' if !self.tokens.is_empty()
                && self.characters[self.at..].iter().any(|c| !c.is_whitespace() && !"$.,".contains(*c)) =>
            {
                return self
                    .fail("`$` can only stand around the whole formula. Remove it, or put an operator in its place.");
            }
            '\\' => return latex::command(self),
            '$' | '\u{200B}' | '\u{FEFF}' | '\u{2061}' | '\u{2062}' => return Ok(()),
            _ if character.is_whitespace() || character == '~' => {
                self.after_space = true;
                return Ok(());
            }
            _ => match (greek_name(character), VULGAR_FRACTIONS.iter().find(|vulgar| vulgar.0 == character)) {
                (Some(name), _) => return self.push_name(name),
                (_, Some(&(_, above, below))) => {
                    Kind::Number(Number::typed(above.into()) / Number::typed(below.into()))
                }
                _ => {
                    let shown = quoted(&character.escape_debug().to_string());
                    return self.fail(format!("{shown} has no meaning in a formula. The operators are + - * / and ^."));
                }
            },
        };
        self.push(kind);
        Ok(())
    }
}

/// The tokens of `text`, ending with [`Kind::End`].
pub fn read(text: &str) -> Result<Vec<Token>> {
    let characters: Vec<char> = text.chars().map(plain_letter).collect();
    let length = characters.len();
    let mut lexer = Lexer {
        characters,
        at: 0,
        tokens: Vec::new(),
        token_start: 0,
        after_space: false,
        open_bars: 0,
        open_cases: 0,
    };
    while lexer.at < length {
        lexer.token_start = lexer.at;
        match lexer.peek(0) {
            '0'..='9' => lexer.number(),
            '.' if lexer.peek(1).is_ascii_digit() => lexer.number(),
            c if SUPERSCRIPTS.contains(c) => lexer.superscript(),
            c if c.is_alphabetic() && c != 'ˆ' && greek_name(c).is_none() => lexer.word(),
            c => lexer.symbol(c),
        }?;
    }
    lexer.token_start = length;
    lexer.push(Kind::End);
    Ok(lexer.tokens)
}

/// Refuses a space between two operands in text from a URL's query, where it may have been typed as `+`.
pub fn refuse_lost_plus(text: &str) -> Result<()> {
    let tokens = read(text)?;
    let is_gap =
        |pair: &&[Token]| pair[0].kind.ends_operand() && pair[1].follows_space && pair[1].kind.starts_operand();
    tokens.windows(2).find(is_gap).map_or(Ok(()), |pair| {
        Err(ambiguous(
            pair[1].position.saturating_sub(1),
            "In a query, + stands for a space, so this could be a sum or a product. Write %2B for a sum, or * for a product.",
        ))
    })
}
