// rwfuzz.seed 896414
func.func @f(%x: tensor<1x2x3xbf16>) -> tensor<2x1x3xbf16> {
  %y = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<1x2x3xbf16>) -> tensor<2x1x3xbf16>
  return %y : tensor<2x1x3xbf16>
}
