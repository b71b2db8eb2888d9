// rwfuzz.seed 456513
func.func @f(%x0: tensor<i32>, %x1: tensor<i32>, %x3: tensor<2x2xi32>, %x4: tensor<2x2xi32>, %x6: tensor<1x4xi32>, %x8: tensor<4x2x2x2xi32>, %x13: tensor<4x2x2x2xi32>, %x15: tensor<4x2x2x2xf32>) -> (tensor<i1>, tensor<?x?xi32>, tensor<4x2x2x2xi32>, tensor<4x2x2x2xi32>, tensor<4x2x2x2xf32>) {
  %v2 = tosa.greater %x0, %x1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %v5 = tosa.concat %x3, %x4 {axis = 1 : i32} : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<?x?xi32>
  %p17 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v7 = tosa.mul %v5, %x6, %p17 : (tensor<?x?xi32>, tensor<1x4xi32>, tensor<1xi8>) -> tensor<?x?xi32>
  %c9 = "tosa.const"() <{values = dense<[[[[-2], [6]], [[9], [-3]]]]> : tensor<1x2x2x1xi32>}> : () -> tensor<1x2x2x1xi32>
  %p18 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v10 = tosa.mul %x8, %c9, %p18 : (tensor<4x2x2x2xi32>, tensor<1x2x2x1xi32>, tensor<1xi8>) -> tensor<4x2x2x2xi32>
  %v11 = tosa.intdiv %v10, %v10 : (tensor<4x2x2x2xi32>, tensor<4x2x2x2xi32>) -> tensor<4x2x2x2xi32>
  %v12 = tosa.cast %v10 : (tensor<4x2x2x2xi32>) -> tensor<4x2x2x2xf32>
  %p19 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v14 = tosa.mul %v11, %x13, %p19 : (tensor<4x2x2x2xi32>, tensor<4x2x2x2xi32>, tensor<1xi8>) -> tensor<4x2x2x2xi32>
  %p20 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v16 = tosa.mul %v12, %x15, %p20 : (tensor<4x2x2x2xf32>, tensor<4x2x2x2xf32>, tensor<1xi8>) -> tensor<4x2x2x2xf32>
  return %v2, %v7, %v10, %v14, %v16 : tensor<i1>, tensor<?x?xi32>, tensor<4x2x2x2xi32>, tensor<4x2x2x2xi32>, tensor<4x2x2x2xf32>
}
