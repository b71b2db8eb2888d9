// rwfuzz.seed 920672
func.func @f(%x: tensor<2x2x2xf32>, %x1: tensor<1x200x1xf32>, %x2: tensor<1x2xi8>, %x7: tensor<1x2x1xf32>) -> (tensor<2x2x2xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xi1>) {
  %y = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %v3 = tosa.gather %x1, %x2 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v4 = tosa.gather %x1, %x2 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v5 = tosa.gather %x1, %x2 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v6 = tosa.gather %x1, %x2 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v8 = tosa.equal %v6, %x7 : (tensor<1x2x1xf32>, tensor<1x2x1xf32>) -> tensor<1x2x1xi1>
  return %y, %v3, %v4, %v5, %v8 : tensor<2x2x2xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xi1>
}
