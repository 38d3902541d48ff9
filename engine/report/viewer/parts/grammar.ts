// Colours C and C++ with the copy of Prism that the viewer brings.

type Grammar = Record<string, unknown>;
interface Token {
  type: string;
  length: number;
}

declare const Prism: {
  languages: { plain: Grammar; extend: (base: string, changes: Grammar) => Grammar };
  tokenize: (text: string, grammar: Grammar) => (string | Token)[];
};

const keywords = `alignas alignof auto bool break case catch char class concept const const_cast consteval constexpr
  constinit continue co_await co_return co_yield decltype default delete do double dynamic_cast else enum explicit
  extern final float for friend goto if inline int long mutable namespace new noexcept nullptr operator override
  private protected public reinterpret_cast requires restrict return short signed sizeof static static_assert
  static_cast struct switch template this thread_local throw try typedef typename union unsigned using virtual void
  volatile while`;

const grammar = Prism.languages.extend("clike", {
  "keyword": [/^[ \t]*#[ \t]*\w+/m, new RegExp(`\\b(?:${keywords.split(/\s+/).join("|")})\\b`)],
  "class-name": [],
});

// The viewer knows neither language, and colours both by the grammar that it calls plain.
Prism.languages.plain = grammar;

export interface Span {
  kind: string;
  begin: number;
  end: number;
}

/** A line is coloured by itself, so one that lies within a block comment is known only by its looks. */
const looksLikeComment = (line: string): boolean => /^\s*\*(\s|$)/.test(line) || (/\*\/\s*$/.test(line) && !line.includes("/*"));

export function spansOf(line: string): Span[] {
  if (looksLikeComment(line)) return [{ kind: "comment", begin: 0, end: line.length }];
  let end = 0;
  return Prism.tokenize(line, grammar).map((token) => {
    const begin = end;
    end += token.length;
    return { kind: typeof token === "string" ? "" : token.type, begin, end };
  });
}
