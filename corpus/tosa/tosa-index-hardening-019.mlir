// rwfuzz.seed 149685
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %inner = tosa.reverse %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %inner : tensor<2x3xf32>
}
