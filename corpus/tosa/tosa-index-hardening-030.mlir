// rwfuzz.seed 386860
func.func @f(%first: tensor<1x4x2xf16>, %second: tensor<1x4x2xf16>, %third: tensor<1x6x2xf16>, %at: tensor<1x2xi32>) -> (tensor<1x4x2xf16>, tensor<1x2x2xf16>, tensor<1x2x2xf16>) {
  %a = tosa.gather %first, %at : (tensor<1x4x2xf16>, tensor<1x2xi32>) -> tensor<1x2x2xf16>
  %b = tosa.scatter %second, %at, %a : (tensor<1x4x2xf16>, tensor<1x2xi32>, tensor<1x2x2xf16>) -> tensor<1x4x2xf16>
  %c = tosa.gather %third, %at : (tensor<1x6x2xf16>, tensor<1x2xi32>) -> tensor<1x2x2xf16>
  %v0 = tosa.gather %third, %at : (tensor<1x6x2xf16>, tensor<1x2xi32>) -> tensor<1x2x2xf16>
  return %b, %c, %v0 : tensor<1x4x2xf16>, tensor<1x2x2xf16>, tensor<1x2x2xf16>
}
