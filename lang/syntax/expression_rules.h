#pragma once

// The grammar of expressions, from the tightest binding to the loosest.

#include "lang/syntax/token_rules.h"

namespace grundy::syntax::grammar {

struct expression;
struct disjunction;
struct inversion;
struct unary;
struct postfix;

template <typename Rule>
using operand = expect<"an expression", Rule>;
struct required_expression : operand<expression> {};
// Where an `if` starts a clause, a conditional expression needs parentheses.
struct clause_expression : operand<disjunction> {};

// Items and clauses.

// What follows the first item between brackets. A comma may stand after the last.
template <typename Item>
using further_items = plus<comma, sor<Item, at<one<')', ']', '}'>>, missing<"an expression">>>;
template <typename Item>
using items = opt<Item, opt<further_items<Item>>>;

template <typename Rule>
using spread = node<Kind::Spread, token<sign<"*", '*'>>, operand<Rule>>;
struct item : sor<expression, spread<disjunction>> {};

// `a, b` outside brackets. A comma may end it only where it is assigned to.
template <typename Item>
using bare_list = extended<Kind::Tuple, Item, plus<comma, operand<sor<Item, at<sor<equals_sign, exact_word<"in">>>>>>>;
struct expression_list : bare_list<item> {};

struct loop_head : seq<keyword<"for">, expect<"a name", bare_list<sor<postfix, spread<postfix>>>>,
                       expect<"`in`", continuing_keyword<"in">>> {};
struct for_clause : node<Kind::ForClause, loop_head, clause_expression> {};
struct if_clause : node<Kind::IfClause, keyword<"if">, clause_expression> {};
struct clauses : star<sor<for_clause, if_clause>> {};
template <typename Item>
using comprehensible = extended<Kind::Comprehension, Item, for_clause, clauses>;

// Brackets. Each is read once, whatever it turns out to hold.

struct close_parenthesis : closing<')', "`,` or `)`"> {};
struct parenthesised_item : comprehensible<item> {};
struct empty_tuple : node<Kind::Tuple, at<one<'('>, lines, one<')'>>, opening<'('>, close_parenthesis> {};
struct group : node<Kind::Group, opening<'('>, operand<extended<Kind::Tuple, parenthesised_item, further_items<item>>>,
                    close_parenthesis> {};
struct list : node<Kind::List, opening<'['>, items<parenthesised_item>, closing<']', "`,` or `]`">> {};
struct entry : comprehensible<extended<Kind::Pair, item, colon, required_expression>> {};
struct braces : node<Kind::Braces, opening<'{'>, items<entry>, closing<'}', "`,` or `}`">> {};

// f"text {value:format}".

template <char Quote>
struct placeholder;
template <typename Character>
using format_text = node<Kind::FormatText, plus<Character>, token_end>;
template <char Quote>
using format_character = string_character<Quote, '{', '}'>;
template <char Quote>
using format_specification =
    node<Kind::FormatString, star<sor<format_text<format_character<Quote>>, placeholder<Quote>>>>;
template <char Quote>
struct placeholder : node<Kind::Placeholder, opening<'{'>, required_expression, opt<node<Kind::Echo, token<one<'='>>>>,
                          opt<one<':'>, format_specification<Quote>>, expect<"`}`", one<'}'>>,
                          notify<&TreeBuilder::close_bracket>, token_end> {};
template <char Quote>
using format_string_in =
    seq<opening_quote<Quote>,
        star<sor<format_text<sor<peg::two<'{'>, peg::two<'}'>, format_character<Quote>>>, placeholder<Quote>>>,
        closing_quote<one<Quote>>>;
struct format_string : node<Kind::FormatString, token<one<'f'>, sor<format_string_in<'"'>, format_string_in<'\''>>>> {};

struct primary
    : sor<number, format_string, name, string, empty_tuple, group, list, braces, node<Kind::True, keyword<"true">>,
          node<Kind::False, keyword<"false">>, node<Kind::None, keyword<"none">>, node<Kind::Self, keyword<"self">>> {};

// Calls, subscripts and fields.

struct keyword_argument : node<Kind::Keyword, at<word, lines, equals_sign>, any_word, equals, required_expression> {};
struct call : node<Kind::Call, opening<'('>, items<sor<keyword_argument, parenthesised_item>>, close_parenthesis> {};
struct slice_bound : sor<expression, absent> {};
struct slice : extended<Kind::Slice, sor<expression_list, seq<at<one<':'>>, absent>>, colon, slice_bound,
                        sor<seq<colon, slice_bound>, absent>> {};
struct subscript : node<Kind::Index, opening<'['>, operand<slice>, closing<']', "`]`">> {};
struct field : node<Kind::Field, token<sign<".", '.'>>, expect<"a field's name", any_word>> {};
struct postfix : extended<Kind::Postfix, primary, plus<sor<call, subscript, field>>> {};

// Operators.

template <Kind NodeKind, typename Operand, typename Operator>
using chain = extended<NodeKind, Operand, plus<Operator, operand<Operand>>>;
template <typename Operand, typename... Signs>
using binary = chain<Kind::Binary, Operand, operator_token<Signs...>>;

// `i++` at the end of a line must not add the next line to `i`.
struct not_increment
    : not_at<sor<peg::two<'+'>, peg::two<'-'>>, star<blank>, sor<one<'\n', ';', ',', ')', ']', '}'>, peg::eof>> {};

struct signed_operand : node<Kind::Unary, node<Kind::Operator, token<one<'-', '+', '~'>>>, nested<operand<unary>>> {};
struct power
    : extended<Kind::Power, postfix, plus<continuing<sign<"**", '='>>, operand<sor<postfix, signed_operand>>>> {};
struct unary : sor<power, signed_operand> {};
struct product : binary<unary, sign<"*", '*', '='>, sign<"//", '='>, sign<"/", '/', '=', '*'>, sign<"%", '='>> {};
struct sum : binary<product, seq<not_increment, sor<sign<"+", '='>, sign<"-", '=', '>'>>>> {};
struct shift : binary<sum, sign<"<<", '='>, sign<">>", '='>> {};
struct bit_and : binary<shift, sign<"&", '&', '='>> {};
struct bit_xor : binary<bit_and, sign<"^", '='>> {};
struct bit_or : binary<bit_xor, sign<"|", '|', '='>> {};

// In `for n in 1.. {` the brace opens the block.
struct range_end
    : sor<seq<operator_token<text<"..<">>, operand<bit_or>>,
          seq<node<Kind::Operator, token<sign<"..", '.', '='>>>, sor<seq<not_at<one<'{'>>, bit_or>, absent>>> {};
struct range : extended<Kind::Range, bit_or, range_end, opt<continuing_keyword<"by">, operand<bit_or>>> {};

struct comparison
    : chain<Kind::Comparison, range,
            operator_token<sign<"==", '='>, sign<"!=", '='>, text<"<=">, text<">=">, sign<"<", '<', '>'>,
                           sign<">", '>'>, exact_word<"in">, seq<exact_word<"not">, space, exact_word<"in">>>> {};
struct inversion : sor<comparison, node<Kind::Not, keyword<"not">, nested<operand<inversion>>>> {};
struct conjunction : chain<Kind::And, inversion, continuing_keyword<"and">> {};
struct disjunction : chain<Kind::Or, conjunction, continuing_keyword<"or">> {};

// Functions.

struct parameter : node<Kind::Parameter, name, opt<node<Kind::Bound, colon, clause_expression>>,
                        opt<node<Kind::Default, equals, required_expression>>> {};
struct parameters : node<Kind::Parameters, opening<'('>,
                         items<sor<parameter, seq<not_at<one<')'>>, missing<"a name">>>>, close_parenthesis> {};

// A list of plain names is a lambda's if an arrow follows it, or a default stands in it.
struct lambda_ahead : at<one<'('>, lines, star<word, lines, one<','>, lines>,
                         sor<seq<word, lines, equals_sign>, seq<opt<word, lines>, one<')'>, space, text<"=>">>>> {};
struct lambda_parameters
    : sor<seq<at<free_word, space, text<"=>">>, node<Kind::Parameters, parameter>>, seq<lambda_ahead, parameters>> {};
struct lambda
    : node<Kind::Lambda, lambda_parameters, expect<"`=>`", continuing<text<"=>">>>, nested<required_expression>> {};

struct conditional : extended<Kind::Conditional, disjunction,
                              plus<continuing_keyword<"if">, clause_expression, expect<"`else`", late_keyword<"else">>,
                                   operand<sor<lambda, disjunction>>>> {};
struct expression : sor<lambda, conditional> {};

}  // namespace grundy::syntax::grammar
