// rwfuzz.seed 838157
func.func @f(%first: tensor<1x4x2xf32>, %second: tensor<1x4x2xf32>, %third: tensor<1x6x2xf32>, %at: tensor<1x2xi32>, %x0: tensor<1x4xi8>) -> (tensor<1x4x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %a = tosa.gather %first, %at : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %c1 = "tosa.const"() <{values = dense<[[[1.734375, 1.375], [0.859375, 1.203125], [1.0625, -1.265625], [-1.390625, -1.84375]]]> : tensor<1x4x2xf32>}> : () -> tensor<1x4x2xf32>
  %b = tosa.scatter %second, %x0, %c1 : (tensor<1x4x2xf32>, tensor<1x4xi8>, tensor<1x4x2xf32>) -> tensor<1x4x2xf32>
  %c = tosa.gather %third, %at : (tensor<1x6x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return %b, %c, %a : tensor<1x4x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>
}
