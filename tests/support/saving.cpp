#include "tests/support/saving.h"

namespace glint::test {

Result<Scene> carryOut(const Result<SavePlan> &plan)
{
    return plan.and_then([](const SavePlan &made) {
        return WriteGate().writeOrRefuse(made.writes).transform([&](const Receipt &) { return made.scene; });
    });
}

} // namespace glint::test
