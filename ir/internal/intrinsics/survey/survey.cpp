// Asks an installed LLVM for the signature and attributes of its intrinsics, and
// prints them as table.txt. `make intrinsics` runs it; intrinsics.go has the format.
#include "llvm/IR/Attributes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

using namespace llvm;
using Descriptor = Intrinsic::IITDescriptor;

static LLVMContext context;

// Consumes one type's descriptors and spells it as a pattern.
static std::string pattern(ArrayRef<Descriptor> &rest) {
  Descriptor d = rest.consume_front();
  switch (d.Kind) {
  case Descriptor::Void: return "void";
  case Descriptor::VarArg: return "...";
  case Descriptor::Token: return "token";
  case Descriptor::Metadata: return "metadata";
  case Descriptor::Half: return "half";
  case Descriptor::BFloat: return "bfloat";
  case Descriptor::Float: return "float";
  case Descriptor::Double: return "double";
  case Descriptor::Integer: return "i" + std::to_string(d.Integer_Width);
  case Descriptor::Pointer: return "p" + std::to_string(d.Pointer_AddressSpace);
  case Descriptor::Vector:
    return "v" + std::to_string(d.Vector_Width.getKnownMinValue()) + pattern(rest);
  case Descriptor::Struct: {
    std::string members;
    for (unsigned i = 0; i < d.Struct_NumElements; i++) members += (i ? "+" : "") + pattern(rest);
    return members;
  }
  case Descriptor::Argument: {
    static const std::map<int, const char *> classes = {
        {Descriptor::AK_AnyInteger, "i"}, {Descriptor::AK_AnyFloat, "f"},
        {Descriptor::AK_AnyVector, "v"},  {Descriptor::AK_AnyPointer, "p"}};
    auto found = classes.find(d.getArgumentKind());
    return "$" + std::to_string(d.getArgumentNumber()) + (found == classes.end() ? "" : found->second);
  }
  case Descriptor::VecOfAnyPtrsToElt: return "$" + std::to_string(d.getOverloadArgNumber()) + "v";
  case Descriptor::SameVecWidthArgument: pattern(rest); return "_";
  default: return "_";
  }
}

int main() {
  Regex target("^llvm\\.(nvvm|amdgcn|spv)\\.");
  Regex bulky("^llvm\\.(nvvm\\.(mma|tex|tld4|suld|sust|tcgen05|cp\\.async\\.bulk|ldmatrix|stmatrix)|"
              "amdgcn\\.(image|mfma|smfmac|wmma|swmmac|cvt\\.scale))");
  std::vector<std::string> sets = {""};
  auto number = [&](AttributeSet set) {
    auto found = find(sets, set.getAsString());
    if (found == sets.end()) found = sets.insert(found, set.getAsString());
    return std::to_string(found - sets.begin());
  };
  std::map<std::string, std::string> rows;
  for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; id++) {
    StringRef name = Intrinsic::getBaseName(id);
    if (Intrinsic::isTargetIntrinsic(id) && (!target.match(name) || bulky.match(name))) continue;
    SmallVector<Descriptor> table;
    Intrinsic::getIntrinsicInfoTableEntries(id, table);
    std::vector<std::string> types;
    for (ArrayRef<Descriptor> rest = table; !rest.empty();) types.push_back(pattern(rest));
    // Only a range attribute looks at the real types, and overloaded ones have none.
    Type *i32 = Type::getInt32Ty(context);
    FunctionType *type = Intrinsic::isOverloaded(id)
                             ? FunctionType::get(i32, std::vector<Type *>(types.size(), i32), false)
                             : Intrinsic::getType(context, id);
    AttributeList attributes = Intrinsic::getAttributes(context, id, type);
    std::string row = number(attributes.getFnAttrs());
    for (unsigned i = 0; i < types.size(); i++) {
      AttributeSet set = i ? attributes.getParamAttrs(i - 1) : attributes.getRetAttrs();
      if (Intrinsic::isOverloaded(id) && types[i] != "i32") set = set.removeAttribute(context, Attribute::Range);
      row += " " + types[i] + (set.hasAttributes() ? ":" + number(set) : "");
    }
    rows[name.drop_front(5).str()] = row;
  }
  for (auto &set : drop_begin(sets)) outs() << set << "\n";
  outs() << "\n";
  for (auto &[name, row] : rows) outs() << name << " " << row << "\n";
}
