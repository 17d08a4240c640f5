//! Where an item starts and ends, and what it declares.

use super::attribute;
use super::token::{Kind, Name, Origin, Token, Tokens};
use super::use_tree::{self, Leaf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A `struct` or a `union`.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    MacroDefinition,
    MacroCall,
    InnerAttribute,
    /// Not an item, or one that this program does not know.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// All of it, from the first attribute on.
    pub tokens: &'a [Token],
    /// The index of its keyword, or of the start of a macro call's path.
    pub keyword: usize,
    /// Whether it has any kind of `pub`.
    pub is_public: bool,
}

impl<'a> Item<'a> {
    /// The item that `tokens` start with. It has at least one token, if there is one.
    pub fn first(tokens: &'a [Token]) -> Item<'a> {
        let is_public = tokens.at(attribute::skip_outer(tokens, 0)) == "pub";
        let keyword = keyword_index(tokens);
        let kind = classify(tokens, keyword);
        let end = end(tokens, keyword, kind).min(tokens.len());
        Item {
            kind,
            tokens: &tokens[..end],
            keyword: keyword.min(end),
            is_public,
        }
    }

    /// The name that it binds.
    pub fn name(&self) -> Name {
        let offset = match (self.kind, self.tokens.at(self.keyword + 1)) {
            (ItemKind::ExternCrate, _) if self.tokens.at(self.keyword + 3) == "as" => 4,
            (ItemKind::MacroDefinition | ItemKind::ExternCrate, _) | (_, "mut") => 2,
            _ => 1,
        };
        self.tokens
            .get(self.keyword + offset)
            .map_or("", Token::name)
    }

    /// The tokens between its closing braces.
    pub fn body(&self) -> &'a [Token] {
        let last = self.tokens.last().filter(|last| last.text == "{");
        last.map_or(&[], Token::inner)
    }

    /// The tokens before its closing braces or semicolon.
    pub fn header(&self) -> &'a [Token] {
        &self.tokens[..self.tokens.len().saturating_sub(1)]
    }

    /// What a `use` item imports.
    pub fn leaves(&self) -> Vec<Leaf> {
        use_tree::leaves_at(self.tokens, self.keyword).unwrap_or_default()
    }

    /// The tokens of the header that follow the keyword.
    pub fn after_keyword(&self) -> &'a [Token] {
        self.header().get(self.keyword + 1..).unwrap_or_default()
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        attribute::find(self.tokens, name).is_some()
    }

    /// The item with only the leaves of its `use` tree for which `keep` yields true.
    pub fn with_leaves(&self, mut keep: impl Iterator<Item = bool>) -> Option<Vec<Token>> {
        let tree = use_tree::retain(self.after_keyword().to_vec(), &mut keep)?;
        let semicolon = &self.tokens[self.header().len()..];
        Some([&self.tokens[..=self.keyword], &tree, semicolon].concat())
    }

    /// Whether it is a module that the bundler wrote, as it does for each library.
    pub fn is_library(&self) -> bool {
        self.kind == ItemKind::Module && self.tokens[self.keyword].origin == Origin::default()
    }

    /// Whether it is an attribute or an outside crate that the bundler put at the root.
    pub fn is_hoisted(&self) -> bool {
        matches!(self.kind, ItemKind::InnerAttribute | ItemKind::ExternCrate)
            && self.tokens[0].origin == Origin::default()
    }

    /// Whether a module's macros stay in scope after it.
    pub fn shares_macros(&self) -> bool {
        let inner = &self.body()[..attribute::skip_inner(self.body())];
        self.has_attribute("macro_use") || attribute::find(inner, "macro_use").is_some()
    }

    /// The tokens between the brackets of a macro's definition.
    pub fn rules(&self) -> &'a [Token] {
        self.tokens.inner_at(self.keyword + 3)
    }

    /// A macro call's path and arguments.
    pub fn call(&self) -> (Vec<Name>, &'a [Token]) {
        let bang = self.tokens.find(self.keyword, "!");
        let path = self.tokens[self.keyword..bang].iter();
        let path = path
            .filter(|token| token.kind == Kind::Word)
            .map(Token::name);
        (path.collect(), self.tokens.inner_at(bang + 1))
    }
}

/// The items of a module, a trait or an impl. Together they cover all its tokens.
pub fn items(mut tokens: &[Token]) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let item = (!tokens.is_empty()).then(|| Item::first(tokens))?;
        tokens = &tokens[item.tokens.len()..];
        Some(item)
    })
}

/// The items among a block's statements, each with its index.
pub fn statement_items(tokens: &[Token]) -> impl Iterator<Item = (usize, Item<'_>)> {
    let mut index = 0;
    std::iter::from_fn(move || loop {
        let (start, rest) = (index, tokens.get(index..).filter(|rest| !rest.is_empty())?);
        if classify(rest, keyword_index(rest)) != ItemKind::Unknown {
            let item = Item::first(rest);
            index += item.tokens.len();
            return Some((start, item));
        }
        let end = rest
            .iter()
            .position(|token| matches!(token.text, ";" | "{"));
        index += end? + 1;
    })
}

/// The index after the attributes, visibility and qualifiers that `tokens` open with.
fn keyword_index(tokens: &[Token]) -> usize {
    let start = attribute::skip_outer(tokens, 0);
    let visibility = match (tokens.at(start), tokens.at(start + 1)) {
        ("pub", "(") => 2,
        ("pub", _) => 1,
        _ => 0,
    };
    skip_qualifiers(tokens, start + visibility)
}

fn skip_qualifiers(tokens: &[Token], mut index: usize) -> usize {
    loop {
        let after_abi = index + 1 + usize::from(tokens.is(index + 1, Kind::Literal));
        index = match (tokens.at(index), tokens.at(index + 1)) {
            ("extern", _) if tokens.at(after_abi) == "fn" => after_abi,
            (
                "const" | "async" | "unsafe" | "safe" | "default" | "auto",
                "fn" | "async" | "unsafe" | "extern" | "impl" | "trait" | "static",
            ) => index + 1,
            _ => return index,
        };
    }
}

fn classify(tokens: &[Token], keyword: usize) -> ItemKind {
    let is_named = tokens.is(keyword + 1, Kind::Word);
    match tokens.at(keyword) {
        "mod" => ItemKind::Module,
        "use" => ItemKind::Use,
        "extern" if tokens.at(keyword + 1) == "crate" => ItemKind::ExternCrate,
        "extern" => ItemKind::ExternBlock,
        "fn" if is_named => ItemKind::Function,
        "const" | "static" if is_named => ItemKind::Constant,
        "struct" | "union" if is_named => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "type" => ItemKind::Alias,
        "trait" => ItemKind::Trait,
        "impl" => ItemKind::Impl,
        _ if tokens.is_macro_definition(keyword) => ItemKind::MacroDefinition,
        _ if attribute::is_inner(tokens, keyword) => ItemKind::InnerAttribute,
        _ if tokens.call_arguments(keyword).is_some() => ItemKind::MacroCall,
        _ => ItemKind::Unknown,
    }
}

fn end(tokens: &[Token], keyword: usize, kind: ItemKind) -> usize {
    let after_arguments = |group: usize| {
        group + 1 + usize::from(tokens.at(group) != "{" && tokens.at(group + 1) == ";")
    };
    match kind {
        ItemKind::InnerAttribute => keyword + 3,
        ItemKind::MacroDefinition => after_arguments(keyword + 3),
        ItemKind::MacroCall => after_arguments(tokens.find(keyword, "!") + 1),
        ItemKind::Use | ItemKind::ExternCrate | ItemKind::Constant | ItemKind::Alias => {
            tokens.find(keyword, ";") + 1
        }
        _ => {
            // Braces can also be a constant in angle brackets, or a macro call in a type.
            let mut angles = 0;
            let last = (keyword..tokens.len()).find(|&index| {
                angles += tokens[index].angles();
                let is_body = || angles <= 0 && !(index >= 2 && tokens.is_call(index - 2));
                tokens[index].text == ";" || tokens[index].text == "{" && is_body()
            });
            last.map_or(tokens.len(), |last| last + 1)
        }
    }
}
