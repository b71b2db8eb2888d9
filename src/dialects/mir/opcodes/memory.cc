// Loads and stores.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "dialects/mir/opcodes/table.h"

namespace rwfuzz::mir {
namespace {

struct Size {
  absl::string_view load;
  // Empty where only loads tell it from another.
  absl::string_view store;
  absl::string_view local_load;
  absl::string_view local_store;
  int bytes;
  bool sign_extends = false;
};

constexpr Size kSizes[] = {
    {"UBYTE", "BYTE", "U8", "B8", 1},         {"SBYTE", "", "I8", "", 1, true},
    {"USHORT", "SHORT", "U16", "B16", 2},     {"SSHORT", "", "I16", "", 2, true},
    {"DWORD", "DWORD", "B32", "B32", 4},      {"DWORDX2", "DWORDX2", "B64", "B64", 8},
    {"DWORDX3", "DWORDX3", "B96", "B96", 12}, {"DWORDX4", "DWORDX4", "B128", "B128", 16},
};

// `#` stands for the size in a name, and for the data in a store's operands.
struct Addressing {
  absl::string_view load;
  absl::string_view store;
  absl::string_view operands;
  Space space;
  unsigned traits = 0;
  unsigned needs = kEverywhere;
};

constexpr Addressing kAddressings[] = {
    {"GLOBAL_LOAD_#", "GLOBAL_STORE_#", "V#+$", Space::kGlobal},
    {"GLOBAL_LOAD_#_SADDR", "", "Pv+$", Space::kGlobal},
    {"", "GLOBAL_STORE_#_SADDR", "v#P+$", Space::kGlobal},
    {"FLAT_LOAD_#", "FLAT_STORE_#", "V#+$", Space::kGlobal, kReadsFlatScratch},
    {"SCRATCH_LOAD_#", "SCRATCH_STORE_#", "#v+$", Space::kScratch, kReadsFlatScratch},
    {"SCRATCH_LOAD_#_SADDR", "SCRATCH_STORE_#_SADDR", "#p+$", Space::kScratch, kReadsFlatScratch},
    {"SCRATCH_LOAD_#_SVS", "SCRATCH_STORE_#_SVS", "#vp+$", Space::kScratch, kReadsFlatScratch,
     kSinceGfx11},
    {"BUFFER_LOAD_#_OFFEN", "BUFFER_STORE_#_OFFEN", "#vp4s+$.", Space::kBuffer, 0, kNowhere},
    {"BUFFER_LOAD_#_OFFSET", "BUFFER_STORE_#_OFFSET", "#p4s+$.", Space::kBuffer, 0, kNowhere},
    {"DS_READ_#_gfx9", "DS_WRITE_#_gfx9", "v#+.", Space::kLocal},
};

void AddAccesses(Table& table, const Addressing& form, const Size& size) {
  const bool local = form.space == Space::kLocal;
  const std::string data = absl::StrCat("v", std::max(size.bytes / 4, 1));
  const auto with = [](absl::string_view pattern, absl::string_view text) {
    return absl::StrReplaceAll(pattern, {{"#", text}});
  };
  Options options = {
      .family = "LOAD",
      .traits = form.traits | kReadsExec,
      .needs = form.needs,
      .kind = Kind::kLoad,
      .access = {form.space, size.bytes, size.sign_extends, form.operands.find('#')}};
  if (!form.load.empty())
    table.Add(Encoding::kMemory, with(form.load, local ? size.local_load : size.load),
              absl::StrCat(data, ":", with(form.operands, "")), nullptr, options);
  options.family = "STORE";
  options.kind = Kind::kStore;
  if (!form.store.empty() && !size.store.empty())
    table.Add(Encoding::kMemory, with(form.store, local ? size.local_store : size.store),
              absl::StrCat("-:", with(form.operands, data)), nullptr, options);
}

}  // namespace

void AddMemory(Table& table) {
  for (const Addressing& form : kAddressings) {
    for (const Size& size : kSizes) AddAccesses(table, form, size);
  }
  for (const int words : {1, 2, 3, 4, 8, 16}) {
    const std::string name =
        absl::StrCat("S_LOAD_DWORD", words == 1 ? "" : absl::StrCat("X", words));
    Options options = {.family = "LOAD",
                       .needs = words == 16 ? kNowhere : (words == 3 ? kGfx12 : kEverywhere),
                       .kind = Kind::kLoad,
                       .access = {.bytes = 4 * words}};
    const auto add = [&](absl::string_view suffix, absl::string_view operands) {
      table.Add(Encoding::kMemory, absl::StrCat(name, suffix), absl::StrCat("s", words, operands),
                nullptr, options);
    };
    add("_IMM", ":P+$");
    options.needs = kNowhere;
    add("_IMM_ec", ":P+$");
    add("_SGPR", ":Pg$");
    add("_SGPR_IMM", ":Pg+$");
  }
}

}  // namespace rwfuzz::mir
