func.func @f() -> tensor<1x2x2x1x2xf32> {
  %c = "tosa.const"() <{values = dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>}> : () -> tensor<2x2x2xf32>
  %s = tosa.const_shape {values = dense<[1, 2, 2, -1, 2]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %y = tosa.reshape %c, %s : (tensor<2x2x2xf32>, !tosa.shape<5>) -> tensor<1x2x2x1x2xf32>
  return %y : tensor<1x2x2x1x2xf32>
}
