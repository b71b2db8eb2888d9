// rwfuzz.seed 507072
func.func @f(%x: tensor<2x3xi32>, %x0: tensor<2x3xi32>) -> tensor<2x3xi1> {
  %same = tosa.equal %x, %x : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  %y = tosa.select %same, %x, %x0 : (tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %c1 = "tosa.const"() <{values = dense<[[0, 0, 0], [0, 1, 1]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %v2 = tosa.equal %y, %c1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %v2 : tensor<2x3xi1>
}
