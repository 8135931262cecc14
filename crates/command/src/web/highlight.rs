//! Rust source as coloured HTML.

use super::html::escape;
use proc_macro2::{TokenStream, TokenTree};

const KEYWORDS: &str = "as break const continue crate else enum false fn for if impl in let loop match mod move mut \
    pub ref return self Self static struct super trait true type unsafe use where while";

/// Returns `source` as HTML. Source whose brackets do not match is left uncoloured.
pub fn highlight(source: &str) -> String {
    let Ok(tokens) = source.parse::<TokenStream>() else { return escape(source) };
    let mut html = String::new();
    let mut copied = 0;
    let mut open = vec![tokens.into_iter()];
    while let Some(innermost) = open.last_mut() {
        let Some(token) = innermost.next() else {
            open.pop();
            continue;
        };
        let range = token.span().byte_range();
        let text = source.get(range.clone()).unwrap_or("");
        let class = match token {
            // A doc comment's tokens all point into the comment.
            _ if range.start < copied => continue,
            _ if text.starts_with("//") || text.starts_with("/*") => "comment",
            TokenTree::Group(group) => {
                open.push(group.stream().into_iter());
                continue;
            }
            TokenTree::Literal(_) if text.contains(['"', '\'']) => "text",
            TokenTree::Literal(_) => "number",
            TokenTree::Ident(_) if KEYWORDS.split(' ').any(|keyword| keyword == text) => "keyword",
            TokenTree::Ident(_) if text.starts_with(char::is_uppercase) => "type",
            _ => continue,
        };
        html += &with_comments(&source[copied..range.start]);
        html += &coloured(class, text);
        copied = range.end;
    }
    html + &with_comments(&source[copied..])
}

/// Colours the comments in `code`. It must hold no strings, so that `//` can only begin a comment.
fn with_comments(code: &str) -> String {
    let mut html = String::new();
    for line in code.split_inclusive('\n') {
        match line.find("//") {
            Some(start) => html += &(escape(&line[..start]) + &coloured("comment", &line[start..])),
            None => html += &escape(line),
        }
    }
    html
}

fn coloured(class: &str, text: &str) -> String {
    format!("<span class=\"{class}\">{}</span>", escape(text))
}

#[cfg(test)]
mod tests {
    use super::highlight;

    #[test]
    fn code_is_coloured_and_stays_text() {
        assert_eq!(
            highlight("/// é\nfn a() { \"<b>//\" } // <i>"),
            "<span class=\"comment\">/// é</span>\n<span class=\"keyword\">fn</span> a() { \
            <span class=\"text\">&quot;&lt;b&gt;//&quot;</span> } <span class=\"comment\">// &lt;i&gt;</span>"
        );
        assert_eq!(highlight("fn a(<b>"), "fn a(&lt;b&gt;");
    }
}
