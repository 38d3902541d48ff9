#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "plugin/reference/manual.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace {

/// Left as they are, these characters would be typeset as others, and could not be pasted into a shell.
std::string roff_escaped(std::string_view text) {
  std::string escaped = replace_all(text, "\\", "\\e");
  for (const auto& [plain, name] :
       {std::pair{"-", "\\-"}, {"'", "\\(aq"}, {"\"", "\\(dq"}, {"^", "\\(ha"}, {"~", "\\(ti"}})
    escaped = replace_all(escaped, plain, name);
  return escaped;
}

/// Sets the text between backticks in bold. `\&` keeps a leading dot from starting a request.
std::string roff_prose(std::string_view text) {
  std::string line = "\\&";
  bool in_code = false;
  for (const std::string_view piece : split(text, '`')) {
    line += in_code ? fmt::format("\\fB{}\\fR", roff_escaped(piece)) : roff_escaped(piece);
    in_code = !in_code;
  }
  return line + "\n";
}

std::string roff_section(const ManualSection& section) {
  std::string text = section.is_subsection ? fmt::format(".SS {}\n", roff_escaped(section.title))
                                           : fmt::format(".SH {}\n", llvm::StringRef(section.title).upper());
  if (!section.usage.empty()) text += fmt::format("\\fB{}\\fR\n", roff_escaped(section.usage));
  for (const std::string& paragraph : section.paragraphs) text += ".PP\n" + roff_prose(paragraph);
  for (const HelpEntry& entry : section.entries)
    text += fmt::format(".TP\n\\fB{}\\fR\n{}", roff_escaped(entry.term), roff_prose(entry.meaning + "."));
  if (section.examples.empty()) return text;
  text += ".PP\nExamples:\n.RS 4\n.EX\n";
  for (const std::string& example : section.examples) text += fmt::format("\\&{}\n", roff_escaped(example));
  return text + ".EE\n.RE\n";
}

} // namespace

std::string manual_as_roff(const std::vector<ManualSection>& sections) {
  std::string page = fmt::format(".nr HY 0\n.TH CMUTATE 1 \"\" \"CMutate {}\" \"User Commands\"\n.ad l\n"
                                 ".SH NAME\ncmutate \\- {}\n"
                                 ".SH SYNOPSIS\n.B cmutate\n\\fICOMMAND\\fR [\\fIOPTION\\fR...]\n",
                                 version(), product_summary);
  for (const ManualSection& section : sections) page += roff_section(section);
  return page + ".SH SEE ALSO\n.BR cmake (1),\n.BR ctest (1)\n";
}

} // namespace cmutate
