/* A Python extension whose run() calls CALL. */
#include <Python.h>
#ifdef NUMPY
#include <numpy/arrayobject.h>
#endif

#ifdef WEAK
__attribute__((weak))
#endif
int CALL(void);

static PyObject *run(PyObject *module, PyObject *unused)
{
	int (*volatile call)(void) = CALL;

	return PyLong_FromLong(call ? call() : 0);
}

static PyMethodDef methods[] = {{"run", run, METH_NOARGS, NULL}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native", NULL, -1, methods};

PyMODINIT_FUNC PyInit__native(void)
{
#ifdef NUMPY
	import_array();
#endif
	return PyModule_Create(&definition);
}
