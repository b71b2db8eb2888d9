# The owner fills in these three before submitting the project.
homepage: "OWNER-TO-FILL-IN"
main_repo: "OWNER-TO-FILL-IN"
primary_contact: "OWNER-TO-FILL-IN"
language: c++
base_os_version: ubuntu-24-04
# The mutators are libFuzzer's custom ones, and the distribution's libraries rule out MSan.
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
  - undefined
