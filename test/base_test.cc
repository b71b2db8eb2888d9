#include <gmock/gmock.h>

#include "base/random.h"
#include "base/text.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

TEST(Text, NormalizingDropsWhatVaries) {
  EXPECT_EQ(
      NormalizeMessage("Node 'a b' at /src/x/graph.cc:12 has shape {1,{2}} and can't load v17"),
      "Node _ at _ has shape _ and can't load _");
}

TEST(Text, OneLineHasNoControlCharactersAndWholeLetters) {
  EXPECT_EQ(OneLine("a\n\033[31m b\t"), "a [31m b");
  EXPECT_EQ(OneLine("aé", 2), "a...");
}

TEST(Text, AShellGetsTheSameWordsBack) {
  const std::string hostile = "it's $(echo x) `y` \"z\" *;";
  EXPECT_EQ(Execute({"printf", "%s|%s", hostile, ""}).out, hostile + "|");
}

TEST(Text, AMarkdownBlockCannotBeClosedFromInside) {
  EXPECT_EQ(MarkdownBlock("```\n<b>"), "````\n```\n<b>\n````\n");
}

// Stored findings derive their inputs from these.
TEST(Random, IsTheSameInEveryRelease) {
  EXPECT_EQ(Random(1).Bits(), 13830413928045401970U);
  EXPECT_EQ(StableHash(7, "input name"), 7363937751675743793U);
}

using Files = ScratchTest;

TEST_F(Files, ErrorsNameTheFileAndTheCause) {
  EXPECT_THAT(ReadFile(Scratch("none")).status().ToString(),
              HasSubstr("none: No such file or directory"));
  const Path file = WriteScratch("file", "kept");
  EXPECT_THAT(ReadFile(file.parent_path()).status().ToString(), HasSubstr("Is a directory"));
  EXPECT_THAT(WriteFile(file / "below", "x").ToString(), HasSubstr("file: Not a directory"));
  EXPECT_THAT(WriteFile("/dev/full", "x").ToString(), HasSubstr("No space left"));
  EXPECT_EQ(Must(ReadFile(file)), "kept");
}

TEST_F(Files, AFolderHasOneOwnerAtATime) {
  const Path folder = WriteScratch("file", "").parent_path();
  {
    const FolderLock lock = Must(FolderLock::Acquire(folder));
    EXPECT_THAT(FolderLock::Acquire(folder).status().ToString(), HasSubstr("another rwfuzz"));
  }
  EXPECT_TRUE(FolderLock::Acquire(folder).ok());
}

TEST(Text, ACommandIsSplitAsAShellWouldButNotExpanded) {
  const std::vector<std::string> words = {"my opt", "-o={out}", "", "a\"b", "$HOME", "c\\d", "*"};
  EXPECT_EQ(SplitCommand(R"(  my\ opt -o="{out}" '' "a\"b" $HOME "c\d" * )").value(), words);
  EXPECT_EQ(SplitCommand(ShellCommand(words)).value(), words);
  for (const char* bad : {"", "a 'b", "a > b"}) EXPECT_FALSE(SplitCommand(bad).ok()) << bad;
}

}  // namespace
}  // namespace rwfuzz::test
