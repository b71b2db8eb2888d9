// rwfuzz.seed 271056
func.func @f(%x0: tensor<f32>, %x5: tensor<f32>) -> (tensor<i1>, tensor<i1>, tensor<f32>, tensor<i32>, tensor<f32>, tensor<f32>) {
  %c1 = "tosa.const"() <{values = dense<0.34375> : tensor<f32>}> : () -> tensor<f32>
  %p12 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v2 = tosa.mul %x0, %c1, %p12 : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<f32>
  %v3 = tosa.equal %v2, %x0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %v4 = tosa.equal %v2, %v2 : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %p13 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v6 = tosa.mul %v2, %x5, %p13 : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<f32>
  %v7 = tosa.cast %v3 : (tensor<i1>) -> tensor<i32>
  %p14 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %v8 = tosa.reshape %v2, %p14 : (tensor<f32>, !tosa.shape<0>) -> tensor<f32>
  %c9 = "tosa.const"() <{values = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %v10 = tosa.add %v2, %c9 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v11 = tosa.mul %v2, %v8, %p15 : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<f32>
  return %v3, %v4, %v6, %v7, %v10, %v11 : tensor<i1>, tensor<i1>, tensor<f32>, tensor<i32>, tensor<f32>, tensor<f32>
}
