// The meaning of the integer operations.
#include "jit/ir/simplify.h"

static uint64_t reverse_bits(uint64_t x, unsigned width) {
    uint64_t reversed = 0;
    for (unsigned i = 0; i < width; i++) reversed = reversed << 1 | (x >> i & 1);
    return reversed;
}

static bool evaluate(Op op, Type type, const uint64_t *operands, uint64_t *r) {
    const unsigned width = type_bits(type);
    const uint64_t x = operands[0], y = operands[1], sign = UINT64_C(1) << (width - 1) % 64;
    const int64_t sx = sign_extend(x, type), sy = sign_extend(y, type);
    switch (op) {
    case OP_ADD: *r = x + y; break;
    case OP_SUB: *r = x - y; break;
    case OP_MUL: *r = x * y; break;
    case OP_UMULHI: *r = (uint64_t)((unsigned __int128)x * y >> width); break;
    case OP_SMULHI: *r = (uint64_t)((__int128)sx * sy >> width); break;
    case OP_UDIV: *r = y ? x / y : UINT64_MAX; break;
    case OP_UREM: *r = y ? x % y : UINT64_MAX; break;
    case OP_SDIV: *r = !sy ? UINT64_MAX : sy == -1 ? -x : (uint64_t)(sx / sy); break;
    case OP_SREM: *r = !sy ? UINT64_MAX : sy == -1 ? 0 : (uint64_t)(sx % sy); break;
    case OP_AND: *r = x & y; break;
    case OP_OR: *r = x | y; break;
    case OP_XOR: *r = x ^ y; break;
    case OP_SHL: *r = y < width ? x << y : 0; break;
    case OP_LSHR: *r = y < width ? x >> y : 0; break;
    case OP_ASHR: *r = (uint64_t)(sx >> (y < 64 ? y : 63)); break;
    case OP_UMIN: *r = x < y ? x : y; break;
    case OP_UMAX: *r = x > y ? x : y; break;
    case OP_SMIN: *r = sx < sy ? x : y; break;
    case OP_SMAX: *r = sx > sy ? x : y; break;
    case OP_POPCOUNT: *r = (unsigned)__builtin_popcountll(x); break;
    case OP_CLZ: *r = x ? (unsigned)__builtin_clzll(x) + width - 64 : width; break;
    case OP_BITREVERSE: *r = reverse_bits(x, width); break;
    case OP_FNEG: *r = x ^ sign; break;
    case OP_FABS: *r = x & ~sign; break;
    case OP_EQ: *r = x == y; break;
    case OP_NE: *r = x != y; break;
    case OP_ULT: *r = x < y; break;
    case OP_ULE: *r = x <= y; break;
    case OP_SLT: *r = sx < sy; break;
    case OP_SLE: *r = sx <= sy; break;
    case OP_SELECT: *r = x ? y : operands[2]; break;
    case OP_SEXT: *r = (uint64_t)sx; break;
    case OP_ZEXT:
    case OP_TRUNC:
    case OP_BITCAST: *r = x; break;
    default: return false;
    }
    return true;
}

bool ir_fold(const Inst *inst, const uint64_t *operands, uint64_t *result) {
    uint64_t padded[3] = {0};
    for (unsigned i = 0; i < inst->args.count; i++) padded[i] = operands[i];
    if (!evaluate(inst->op, ir_arg(inst, 0)->type, padded, result)) return false;
    *result &= type_mask(inst->type);
    return true;
}
