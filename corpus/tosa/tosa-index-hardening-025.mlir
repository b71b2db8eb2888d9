// rwfuzz.seed 4522
func.func @f() -> tensor<1xi64> {
  %padded = "tosa.const"() <{values = dense<[-9223372036854775808, 2, 2]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %p11 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p12 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %y = tosa.slice %padded, %p11, %p12 : (tensor<3xi64>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi64>
  %v10 = tosa.reduce_min %y {axis = 0 : i32} : (tensor<1xi64>) -> tensor<1xi64>
  %p13 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v3 = tosa.reshape %v10, %p13 : (tensor<1xi64>, !tosa.shape<1>) -> tensor<1xi64>
  return %v3 : tensor<1xi64>
}
