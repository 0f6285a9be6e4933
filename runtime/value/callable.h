#pragma once

#include <memory>
#include <string>

#include "runtime/value/iterate.h"
#include "runtime/value/value.h"

namespace grundy {

/// An object whose behaviour a higher layer supplies. Made with `new` and Value::adopt.
class Opaque : public Object {
public:
    using Object::Object;
    virtual ~Opaque() = default;

    /// How it prints.
    [[nodiscard]] virtual std::string describe() const = 0;
    /// Equality, order and hash go by how it was built: by this number, then by ingredients().
    [[nodiscard]] virtual std::uint64_t origin() const = 0;
    [[nodiscard]] virtual Values ingredients() const = 0;
};

/// A closure or a builtin.
class Callable : public Opaque {
public:
    static constexpr Kind kKind = Kind::Function;
    Callable() : Opaque(kKind) {}

    [[nodiscard]] virtual Value call(Values arguments) const = 0;
};

/// A generator argument. Each cursor runs it from the start.
class Generator : public Opaque {
public:
    static constexpr Kind kKind = Kind::Generator;
    Generator() : Opaque(kKind) {}

    [[nodiscard]] virtual std::unique_ptr<Cursor> open() const = 0;
};

}  // namespace grundy
