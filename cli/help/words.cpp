#include "cli/help/words.h"

namespace grundy::cli {

HelpSection rule_words() {
    return {
        "Rules",
        {
            {"game", "game Name(parameters)(coordinates) { rules }",
             "Defines a game. The coordinates are the position; the parameters, which may be left out, choose one game "
             "of a family. A coordinate is never negative, unless it has other bounds: `x: int`, `x: 1..9`, `xs: "
             "sorted` or `x: any`.",
             "game Cards(m)(n) { take 1..m }\noutcome(Cards(3)(23))", "N"},
            {"take", "take t in S from PILES split K if C then CHANGES gain E as E",
             "Offers to take any amount in S from a pile, by default the first coordinate. All but `take S` may be "
             "left out.",
             "game G(n) { take t in 1..4 if t != 2 }\nmoves(G(4))", "[G(4) -> G(0), G(4) -> G(1), G(4) -> G(3)]"},
            {"from", "take S from a or b, from a and b, from xs[i], from any xs",
             "Names the piles to take from: either one, both alike, one element of a list, or any one element.",
             "game G(a, b) { take 2 from a and b or b }\nmoves(G(2, 3))", "[G(2, 3) -> G(0, 1), G(2, 3) -> G(2, 1)]"},
            {"split", "take S split K",
             "Leaves what remains of the pile as K non-empty piles; K is an int or a set of counts.",
             "game G(n) { take 1 split 1..2 }\nmoves(G(3))", "[G(3) -> G(1) + G(1), G(3) -> G(2)]"},
            {"unequal", "take S split K unequal", "Makes the piles of a split all differ in size.",
             "game G(n) { take 0 split 2 unequal }\nmoves(G(4))", "[G(4) -> G(1) + G(3)]"},
            {"then", "take t in S then a = E, xs[i] += E",
             "Changes more coordinates after the taking, from left to right.",
             "game G(n, limit = 1) { take t in 1..limit then limit = 2 * t }\nmoves(G(5))", "[G(5, 1) -> G(4, 2)]"},
            {"multiply", "multiply k in S if C then CHANGES",
             "Offers to multiply the first coordinate by any member of the finite set S.",
             "game G(p) { end if p >= 100; multiply {2, 3} }\nmoves(G(5))", "[G(5) -> G(10), G(5) -> G(15)]"},
            {"move", "move COORDINATES for x in S if C",
             "Offers a move to these coordinates. One that is out of bounds is not a move.",
             "game G(a, b) { move b, a - k for k in 1..3 }\nmoves(G(2, 7))",
             "[G(2, 7) -> G(7, 0), G(2, 7) -> G(7, 1)]"},
            {"leave", "leave POSITION for x in S if C",
             "Offers a move to a position or a sum, of this game or of others.",
             "game Ring(n) { leave Kayles(n - t) for t in 1..2 }\noutcome(Ring(10))", "P"},
            {"self", "self(coordinates)", "Inside a game's braces: that game, with the same parameters.",
             "game Row(n) { leave self(i) + self(n - i - 2) for i in 0..n }\nsg(Row(4))", "2"},
            {"gain", "... gain E", "The mover scores E for this move. Ask such a game for its `score`.",
             "game G(n) { take t in 1..2 gain t }\nscore(G(2))", "2"},
            {"as", "... as E", "Labels the move with E, which lists of moves give as `m.label`.",
             "game G(n) { take t in 1..3 as f\"take {t}\" }\nwinning_move(G(6)).label", "take 2"},
            {"end", "end if C", "Stops the rules here. Moves already offered stay, and a player with none loses.",
             "game G(n) { end if n <= 2; take 1 }\noutcome(G(2))", "P"},
            {"win", "win if C", "Ends the game, won by the player to move. Verdicts stand before the first move.",
             "game G(n) { win if n == 0; take 1..2 }\noutcome(G(1))", "P"},
            {"lose", "lose if C",
             "Ends the game, lost by the player to move. `end if` does the same, and keeps SG values.",
             "game G(n) { lose if n % 5 == 0; take 1 }\noutcome(G(6))", "N"},
            {"draw", "draw if C", "Ends the game in a draw.", "game G(n) { draw if n == 0; take 1 }\noutcome(G(3))",
             "D"},
        }};
}

HelpSection keywords() {
    return {
        "Keywords",
        {
            {"fn return =>", "fn name(a, b = 1) { return E }, fn name(x) = E, x => E",
             "Defines a function, with a block or as one expression; `=>` makes a lambda.",
             "fn area(w, h = 2) { return w * h }\narea(21)", "42"},
            {"memo", "memo fn name(x) = E", "Defines a pure function that remembers its results.",
             "memo fn ways(n) = 1 if n < 2 else ways(n - 1) + ways(n - 2)\nways(50)", "20365011074"},
            {"global", "global x", "Lets a function assign a top-level variable, or change one of its elements.",
             "calls = 0\nfn note() { global calls; calls += 1 }\nnote(); calls", "1"},
            {"if else", "if C { ... } else if C { ... } else { ... }, a if C else b",
             "Chooses between blocks, or between two values.", "if 2 > 3 { print(\"more\") } else { print(\"less\") }",
             "less"},
            {"for", "for x in xs { ... }", "Loops over a list, a range, a set, a string or the keys of a map.",
             "[x * x for x in 1..4]", "[1, 4, 9, 16]"},
            {"while break continue", "while C { ... }",
             "Loops while the condition holds. `break` leaves a loop, and `continue` starts its next round.",
             "n = 1\nwhile true { n *= 2; if n > 99 { break } }\nn", "128"},
            {"by .. ..<", "a..b by step, a..<b, a..",
             "A range: `..` includes its end, `..<` leaves it out, and without an end it is endless.",
             "list(9..1 by -4)", "[9, 5, 1]"},
            {"** ^ / // %", "a ** b, a ^ b, a / b, a // b, a % b",
             "A power, xor (the Nim-sum), an exact quotient, one rounded down, and its remainder.",
             "[2 ** 10, 5 ^ 3, 7 / 2, 7 // 2, 7 % 2]", "[1024, 6, 7/2, 3, 1]"},
            {"in", "x in xs, x not in xs", "Tests for a member of a collection, or of an endless set.", "91 in primes",
             "false"},
            {"and or not", "a and b, a or b, not a", "Logic, which stops at the first operand that decides it.",
             "not 1 > 2 and 3 > 2", "true"},
            {"true false none", "true, false, none",
             "The two truth values, which count as 1 and 0, and the lack of a value.", "true + true", "2"},
            {"assert", "assert C, message", "Stops the run with an error unless the condition holds.",
             "assert sg(Nim(3)) == 3, \"a pile is its own value\"\n\"fine\"", "fine"},
            {"param", "param name = default",
             "An input that `name=value` on the command line or a row of a batch can set.", "param n = 23\nn", "23"},
            {"result", "result name = E", "Assigns and prints a value, which is a column in a batch.",
             "result winner = outcome(Nim(3))", "winner = N"},
            {"import", "import \"file.game\"",
             "Stands for the text of another script, the first time only. The path starts at this script's folder.", "",
             ""},
        }};
}

}  // namespace grundy::cli
