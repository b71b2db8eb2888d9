// RUN: mlir-opt --canonicalize %s
// rwfuzz.seed 903684
// rwfuzz.input x0 [] = 3
func.func @f(%x0: i32) -> i32 {
  %c0 = arith.constant 3 : i32
  %v0 = arith.subi %c0, %x0 overflow<nsw,nuw> : i32
  %c1 = arith.constant 0 : i32
  %y0 = arith.subi %c1, %v0 overflow<nsw,nuw> : i32
  return %y0 : i32
}
