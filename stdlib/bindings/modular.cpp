#include <fmt/core.h>

#include "base/budget.h"
#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/numbers/big_number.h"
#include "runtime/value/print/print.h"
#include "stdlib/bindings/matrix_arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/modular/linear_algebra.h"

namespace grundy {
namespace {

/// Calls `work` with the LinearAlgebra of the narrowest ring that holds the modulus.
template <class Work>
Value with_modulus(const Value& argument, ArgumentName name, Work work) {
    const Integer modulus = int_argument_from(argument, name, 2);
    if (bit_length(modulus) > 64) {
        return work(modular::LinearAlgebra(modular::BigRing(to_big_integer(modulus.value()))));
    }
    const std::uint64_t word = modulus.is_small() ? static_cast<std::uint64_t>(modulus.as_small())
                                                  : to_big_integer(modulus.value()).convert_to<std::uint64_t>();
    return work(modular::LinearAlgebra(modular::WordRing(word)));
}

template <class Work>
Value with_prime(const Value& argument, std::string_view function, Work work) {
    if (!is_prime(int_argument(argument, {function, "p"}))) {
        reject_argument(argument, {function, "p"}, "a prime", "solve_mod, kernel_mod and det_mod take any modulus");
    }
    return with_modulus(argument, {function, "p"}, work);
}

bool is_scalar(const Value& argument) { return argument.is_int() || argument.is_bool(); }

Value call_solve_mod(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"solve_mod", "A"});
    return with_modulus(arguments[2], {"solve_mod", "m"}, [&](const auto& algebra) {
        const auto b = vector_argument(algebra.ring(), arguments[1], {"solve_mod", "b"});
        if (b.size() != a.rows()) {
            fail(fmt::format(
                "solve_mod: `b` needs an entry for each row of `A`, but its length is {} and `A` is {} by {}", b.size(),
                a.rows(), a.columns()));
        }
        const auto solutions = algebra.solve(a.residues(algebra.ring()), b);
        if (!solutions) return Value::none();
        Value count = Value::small(1);
        for (const auto& factor : solutions->count_factors) {
            poll_budget();
            count = multiply(count, entry_value(factor));
        }
        Value result = make_map();
        map_assign(result, make_string("count"), std::move(count));
        map_assign(result, make_string("kernel"), matrix_value(solutions->kernel));
        map_assign(result, make_string("x"), vector_value(solutions->one));
        return result;
    });
}

Value call_kernel_mod(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"kernel_mod", "A"});
    return with_modulus(arguments[1], {"kernel_mod", "m"},
                        [&](const auto& algebra) { return matrix_value(algebra.kernel(a.residues(algebra.ring()))); });
}

Value call_rank_mod(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"rank_mod", "A"});
    return with_prime(arguments[1], "rank_mod",
                      [&](const auto& algebra) { return Value::small(algebra.rank(a.residues(algebra.ring()))); });
}

Value call_rref_mod(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"rref_mod", "A"});
    return with_prime(arguments[1], "rref_mod", [&](const auto& algebra) {
        return matrix_value(algebra.reduced_echelon_form(a.residues(algebra.ring())));
    });
}

Value call_det_mod(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"det_mod", "A"});
    a.require_square();
    return with_modulus(arguments[1], {"det_mod", "m"}, [&](const auto& algebra) {
        return entry_value(algebra.determinant(a.residues(algebra.ring())));
    });
}

/// Of an int or a square matrix, or none.
template <class Ring>
Value modular_inverse(const modular::LinearAlgebra<Ring>& algebra, const Value& argument, std::string_view function) {
    const Ring& ring = algebra.ring();
    if (is_scalar(argument)) {
        const auto inverse = Ring::inverse(residue_of(ring, argument), ring.modulus());
        return inverse ? entry_value(*inverse) : Value::none();
    }
    const MatrixArgument a(argument, {function, "A"});
    a.require_square();
    const auto inverse = algebra.inverse(a.residues(ring));
    return inverse ? matrix_value(*inverse) : Value::none();
}

Value call_inverse_mod(Context& /*context*/, Arguments arguments) {
    return with_modulus(arguments[1], {"inverse_mod", "m"},
                        [&](const auto& algebra) { return modular_inverse(algebra, arguments[0], "inverse_mod"); });
}

/// Of the absolute value, the most significant first.
std::vector<bool> binary_digits(const Integer& number) {
    const BigInteger magnitude = abs(to_big_integer(number.value()));
    std::vector<bool> digits(bit_length(number));
    for (std::size_t i = 0; i < digits.size(); ++i) {
        poll_budget();
        digits[i] = bit_test(magnitude, digits.size() - 1 - i);
    }
    return digits;
}

Value call_pow_mod(Context& /*context*/, Arguments arguments) {
    const Integer exponent = int_argument(arguments[1], {"pow_mod", "e"});
    return with_modulus(arguments[2], {"pow_mod", "m"}, [&](const auto& algebra) {
        const auto& ring = algebra.ring();
        const Value base = exponent < 0 ? modular_inverse(algebra, arguments[0], "pow_mod") : arguments[0];
        if (exponent < 0 && base.is_none()) {
            fail(fmt::format("pow_mod: `e` is negative, but `A` has no inverse modulo {}", brief(arguments[2])));
        }
        if (is_scalar(base)) return entry_value(algebra.power(residue_of(ring, base), binary_digits(exponent)));
        const MatrixArgument a(base, {"pow_mod", "A"});
        a.require_square();
        return matrix_value(algebra.power(modular::dense_matrix(ring, a.residues(ring)), binary_digits(exponent)));
    });
}

/// The `B` of mul_mod. An int or a vector is read as one column, and the product is given back in the same form.
template <class Ring>
class RightFactor {
public:
    using Entries = modular::Matrix<typename Ring::Entry>;

    explicit RightFactor(const Value& argument) : argument_(argument) {}

    [[nodiscard]] Entries read(const Ring& ring) const {
        constexpr ArgumentName kName{"mul_mod", "B"};
        if (is_matrix()) return modular::dense_matrix(ring, MatrixArgument(argument_, kName).residues(ring));
        auto entries =
            is_scalar(argument_) ? std::vector{residue_of(ring, argument_)} : vector_argument(ring, argument_, kName);
        Entries column = modular::zero_matrix(ring, entries.size(), 1);
        std::move(entries.begin(), entries.end(), column.entries().begin());
        return column;
    }

    [[nodiscard]] Value write(Entries product) const {
        if (is_scalar(argument_)) return entry_value(product(0, 0));
        return is_matrix() ? matrix_value(product) : vector_value(product.entries());
    }

private:
    [[nodiscard]] bool is_matrix() const {
        return argument_.is<List>() && argument_.as<List>().size > 0 && argument_.as<List>().items()[0].is<List>();
    }

    const Value& argument_;
};

Value call_mul_mod(Context& /*context*/, Arguments arguments) {
    return with_modulus(arguments[2], {"mul_mod", "m"}, [&]<class Ring>(const modular::LinearAlgebra<Ring>& algebra) {
        const Ring& ring = algebra.ring();
        const RightFactor<Ring> right(arguments[1]);
        auto b = right.read(ring);
        if (is_scalar(arguments[0])) {
            const auto factor = residue_of(ring, arguments[0]);
            for (auto& entry : b.entries()) entry = ring.multiply(entry, factor);
            return right.write(std::move(b));
        }
        const MatrixArgument a(arguments[0], {"mul_mod", "A"});
        if (is_scalar(arguments[1])) {
            reject_argument(arguments[1], {"mul_mod", "B"}, "a matrix or a vector",
                            "to scale a matrix, put the int first");
        }
        // A list of no rows does not show how many columns it has.
        if (a.rows() > 0 && a.columns() != b.rows()) {
            fail(
                fmt::format("mul_mod: `B` needs a row for each column of `A`, but its length is {} and `A` is {} by {}",
                            b.rows(), a.rows(), a.columns()));
        }
        return right.write(algebra.product(modular::dense_matrix(ring, a.residues(ring)), std::move(b)));
    });
}

Value repeated_item(const Value& item, std::int64_t count) {
    return multiply(make_list({&item, 1}), Value::small(count));
}

Value call_matrix(Context& /*context*/, Arguments arguments) {
    const std::int64_t rows = count_argument(arguments[0], {"matrix", "rows"});
    const std::int64_t columns = count_argument(arguments[1], {"matrix", "columns"});
    // The rows are one list until each is first changed.
    return rows == 0 ? make_empty_list() : repeated_item(repeated_item(arguments[2], columns), rows);
}

Value call_identity(Context& /*context*/, Arguments arguments) {
    const std::int64_t size = count_argument(arguments[0], {"identity", "n"});
    Value rows = repeated_item(repeated_item(Value::small(0), size), size);
    reserve_memory(size, size * sizeof(Value));
    std::size_t diagonal = 0;
    for (Value& row : mutable_items(rows)) {
        poll_budget();
        mutable_items(row)[diagonal++] = Value::small(1);
    }
    return rows;
}

Value call_transpose(Context& /*context*/, Arguments arguments) {
    const MatrixArgument a(arguments[0], {"transpose", "A"});
    reserve_memory(a.rows() * a.columns(), sizeof(Value));
    Value columns = make_empty_list(a.columns());
    for (std::size_t j = 0; j < a.columns(); ++j) {
        poll_budget();
        Value column = make_empty_list(a.rows());
        for (std::size_t i = 0; i < a.rows(); ++i) append(column, a.row(i)[j]);
        append(columns, std::move(column));
    }
    return columns;
}

constexpr Builtin kModularBuiltins[] = {
    {.name = "solve_mod",
     .parameters = "A, b, m",
     .summary = "The solutions of Ax = b modulo m: how many, the kernel's generators and one x; or none.",
     .example = "solve_mod([[1, 2], [3, 4]], [5, 6], 7)",
     .example_output = "{\"count\": 1, \"kernel\": [], \"x\": [3, 1]}",
     .call = call_solve_mod},
    {.name = "kernel_mod",
     .parameters = "A, m",
     .summary = "Vectors that generate every x with Ax = 0 modulo m; for a prime, a basis.",
     .example = "kernel_mod([[1, 1, 1]], 2)",
     .example_output = "[[1, 1, 0], [1, 0, 1]]",
     .call = call_kernel_mod},
    {.name = "rank_mod",
     .parameters = "A, p",
     .summary = "The rank modulo a prime.",
     .example = "rank_mod([[1, 2], [2, 1]], 3)",
     .example_output = "1",
     .call = call_rank_mod},
    {.name = "rref_mod",
     .parameters = "A, p",
     .summary = "The reduced row echelon form modulo a prime, with its zero rows.",
     .example = "rref_mod([[1, 2], [2, 1]], 3)",
     .example_output = "[[1, 2], [0, 0]]",
     .call = call_rref_mod},
    {.name = "det_mod",
     .parameters = "A, m",
     .summary = "The determinant modulo m.",
     .example = "det_mod([[0, 1], [1, 0]], 10)",
     .example_output = "9",
     .call = call_det_mod},
    {.name = "inverse_mod",
     .parameters = "A, m",
     .summary = "The inverse of a matrix or an int modulo m, or none.",
     .example = "inverse_mod([[1, 1], [0, 1]], 10)",
     .example_output = "[[1, 9], [0, 1]]",
     .call = call_inverse_mod},
    {.name = "mul_mod",
     .parameters = "A, B, m",
     .summary = "The product modulo m. B may be a vector, and A an int.",
     .example = "mul_mod([[1, 2], [3, 4]], [1, 1], 5)",
     .example_output = "[3, 2]",
     .call = call_mul_mod},
    {.name = "pow_mod",
     .parameters = "A, e, m",
     .summary = "A matrix or an int to the power e, modulo m.",
     .example = "pow_mod([[1, 1], [1, 0]], 10, 1000)",
     .example_output = "[[89, 55], [55, 34]]",
     .call = call_pow_mod},
    {.name = "matrix",
     .parameters = "rows, columns, fill = 0",
     .summary = "A list of rows, with `fill` in every place.",
     .example = "matrix(2, 3)",
     .example_output = "[[0, 0, 0], [0, 0, 0]]",
     .call = call_matrix},
    {.name = "identity",
     .parameters = "n",
     .summary = "The n by n identity matrix.",
     .example = "identity(2)",
     .example_output = "[[1, 0], [0, 1]]",
     .call = call_identity},
    {.name = "transpose",
     .parameters = "A",
     .summary = "The columns of A, as rows.",
     .example = "transpose([[1, 2, 3], [4, 5, 6]])",
     .example_output = "[[1, 4], [2, 5], [3, 6]]",
     .call = call_transpose},
};

}  // namespace

Topic modular_topic() { return {"Modular linear algebra", kModularBuiltins}; }

}  // namespace grundy
