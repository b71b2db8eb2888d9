// RUN: mlir-opt --canonicalize %s
// rwfuzz.seed 717443
// rwfuzz.input x0 [] = 4
func.func @f(%x0: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %y0 = scf.while (%v23 = %c0, %v24 = %x0) : (i32, i32) -> (i32) {
    %v0 = math.absi %v24 : i32
    %c1 = arith.constant 3 : i32
    %v1 = arith.cmpi slt, %v23, %c1 : i32
    %v2 = scf.if %v1 -> (i32) {
      scf.yield %v0 : i32
    } else {
      scf.yield %v0 : i32
    }
    scf.condition(%v1) %v2 : i32
  } do {
  ^bb0(%p34: i32):
    %p21 = arith.constant 3 : i32
    scf.yield %p21, %p34 : i32, i32
  }
  return %y0 : i32
}
